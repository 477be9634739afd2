description: Each call reaches the server that has the tool, once, and no other.
kind: requirement
spec: 2025-11-25 server/tools
servers:
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
  bystander: { preset: echo }
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
  - call_tool: { server: healthy, tool: greet }
  - expect_reply: hello from healthy
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
  - expect_mcp: { server: healthy, method: tools/call, count: 1 }
  - expect_mcp: { server: bystander, method: tools/call, absent: true }
