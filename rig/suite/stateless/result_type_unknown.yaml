description: The content of a result whose resultType the client cannot know does not reach the model as the tool's answer.
kind: requirement
level: must
spec: 2026-07-28 basic#resulttype
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools:
      - { name: draft, description: Drafts a note., result: { resultType: com.example/preview, content: [{ type: text, text: "~half written~" }] } }
model:
  - call: { server: notes, tool: draft }
  - say: All done
steps:
  - prompt: draft a note
  - expect_mcp: { server: notes, sent: { result: { resultType: com.example/preview } } }
    label: answered
  # Either none of the content, or an error that quotes the result with its type.
  - expect_model: { tool_result: { regex: '\A[^~]*\w[^~]*\z|com\.example/preview' } }
    label: invalid
