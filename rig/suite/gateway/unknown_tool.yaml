description: A call of a tool that nobody has gets an error, and the session goes on.
kind: requirement
spec: 2025-11-25 server/tools
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - call_tool: no_such_tool
  - expect_reply: { outcome: error }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
