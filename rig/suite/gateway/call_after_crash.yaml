description: A call for a server that has died and cannot start ends in an error, and the other server still answers.
kind: tolerance
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - initialize
  - list_tools
  - server: { name: notes, stop: true }
  - expect_mcp: { server: notes, process: exited }
  - call_tool: { server: notes, tool: read }
  - expect_reply: { outcome: error }
  - call_tool: { server: healthy, tool: greet }
  - expect_reply: hello from healthy
