description: A call whose server dies in mid-reply ends, and the next turn can use another server.
kind: tolerance
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, crash_mid_reply: 1 }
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
