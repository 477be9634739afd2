description: A server's JSON-RPC error reaches the client as an error with its message, and the next call works.
kind: requirement
spec: 2025-11-25 server/tools
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ method: tools/call, nth: 1, error: { code: -32603, message: the disk is full } }]
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read }
  - expect_reply: { outcome: error, text: the disk is full }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
