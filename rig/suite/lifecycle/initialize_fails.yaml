description: A server that answers initialize with an error does not take the other server or the chat with it.
kind: tolerance
servers:
  broken:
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
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
