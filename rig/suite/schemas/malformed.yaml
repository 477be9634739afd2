description: Tools with invalid schemas leave the other server and the chat working.
kind: tolerance
level: none
spec: 2025-11-25 basic#schema-validation
protocol: strict
strict: true
servers:
  invalid:
    tools:
      - name: dangling
        description: Refers to nothing.
        inputSchema: { type: object, properties: { a: { $ref: "#/$defs/Missing" } } }
      - name: misspelt
        description: Has an unknown type.
        inputSchema: { type: object, properties: { a: { type: text, required: true } } }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - prompt: use the healthy one
  - expect_model: { user_text: use the healthy one, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: hello from healthy, wait: 20s }
    label: other_server_works
  - expect_mcp: { server: invalid, sent: { result: { tools: { $contains: { name: misspelt } } } }, wait: 1s }
    label: listed
  - expect_text: All done
    label: answer_shown
