description: After a server has died, the gateway starts it again by itself, at the latest for a call.
kind: tolerance
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - server: { name: notes, crash: 1 }
  - expect_mcp: { server: notes, process: exited }
  - call_tool: { server: notes, tool: read }
  - expect_reply: { text: the note says hi, poll: 500ms }
    label: works_again
