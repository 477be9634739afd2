description: After a server has died, the gateway's own command brings it back.
kind: tolerance
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - server: { name: notes, stop: true }
  - expect_mcp: { server: notes, process: exited }
  - call_tool: { server: notes, tool: read }
  - expect_reply: { outcome: error }
  - server: { name: notes, start: true }
  - do: { action: reconnect, server: notes }
  - expect_mcp: { server: notes, method: initialize, after: { process: exited } }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
