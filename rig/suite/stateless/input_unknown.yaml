description: A call that needs a kind of input which the client cannot know is not retried without it, and the next call works.
kind: tolerance
level: none
spec: 2026-07-28 basic/patterns/mrtr#client-requirements-basic-workflow
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools:
      - name: unlock
        description: Unlocks the notes.
        result: { resultType: input_required, inputRequests: { finger: { method: com.example/scan } }, requestState: locked }
      - { name: read, description: Reads the note., result: the note says hi }
model:
  - call: { server: notes, tool: unlock }
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: unlock and read
  - expect_mcp: { server: notes, sent: { result: { resultType: input_required } } }
    label: input_asked
  - expect_model: { tool_result: the note says hi }
    label: goes_on
  - expect_mcp: { server: notes, method: tools/call, params: { requestState: locked, inputResponses: { $not: { finger: {} } } }, absent: true }
    label: not_retried
