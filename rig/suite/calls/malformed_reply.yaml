description: A reply that is half a JSON document ends its call, at the timeout if not before, and the chat goes on.
kind: tolerance
servers:
  notes:
    timeout: 5s
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, malformed: true }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: notes, tool: read }
  - say: That failed
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
  - expect_model: { tool_result: { without: the note says hi } }
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
