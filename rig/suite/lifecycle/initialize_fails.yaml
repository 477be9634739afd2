description: >-
  A server that answers initialize with an error is not used, and does not take the other server or the chat with it.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
servers:
  broken:
    preset: echo
    ready: false
    faults:
      - { method: initialize, error: { code: -32603, message: no database } }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: broken, fault: 1 }
    label: fault_fired
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_works
  - expect_model: { omits: { server: broken, tool: echo } }
    label: not_offered
  - expect_mcp: { server: healthy, method: tools/call, count: 1 }
    label: called_once
  - expect_text: All done
    label: answer_shown
  - expect_mcp: { server: broken, method: tools/list, absent: true }
    label: not_used
