description: While one call waits, others are answered, and the slow one still gets its own reply.
kind: tolerance
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ method: tools/call, hold: true }]
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read, as: slow }
  - expect_mcp: { server: notes, fault: 1 }
  - call_tool: { server: healthy, tool: greet }
  - expect_reply: hello from healthy
  - server: { name: notes, release: true }
  - expect_reply: { to: slow, text: the note says hi }
