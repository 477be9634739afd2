description: A call that is never answered ends in an error after the server's timeout, and the next call works.
kind: requirement
spec: 2025-11-25 basic/lifecycle
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    timeout: 2s
    faults: [{ method: tools/call, nth: 1, hang: true }]
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read, wait: 7s }
  - expect_reply: { outcome: error }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
