description: A server is not started until a request needs it.
kind: disputed
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
  unused: { preset: echo, ready: false }
steps:
  - initialize
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
  - expect_mcp: { server: unused, process: started, absent: true }
