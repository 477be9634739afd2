description: An error in answer to tools/list leaves the other server and the chat working.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#listing-tools
protocol: strict
servers:
  broken:
    preset: echo
    faults:
      - { method: tools/list, error: { code: -32603, message: no catalogue } }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: broken, fault: 1 }
    label: list_asked
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_server_works
  - expect_text: All done
    label: answer_shown
