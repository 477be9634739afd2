description: After a server has forgotten its HTTP session, the gateway begins a new one.
kind: requirement
spec: 2025-11-25 basic/transports
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    transport: http
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
  - server: { name: notes, expire_sessions: true }
  - call_tool: { server: notes, tool: read }
  - expect_reply: { text: the note says hi, poll: 500ms }
    label: works_again
