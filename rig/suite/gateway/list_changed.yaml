description: When a server gains a tool, the gateway tells its client, and lists it.
kind: requirement
spec: 2025-11-25 server/tools
requires: [list_changed]
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - server: { name: notes, add_tools: [{ name: write, description: Writes the note. }] }
  - expect_notification: notifications/tools/list_changed
  - list_tools
  - expect_reply: { tools: [{ server: notes, tool: write }] }
