description: A server that is removed ends, and its tools are no longer listed. The others stay.
kind: tolerance
wait: 5s
servers:
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: notes, tool: read }] }
  - do: { action: remove_server, server: notes }
  - expect_mcp: { server: notes, process: exited }
  - call_tool: { server: notes, tool: read }
  - expect_reply: { outcome: error }
  - call_tool: { server: healthy, tool: greet }
  - expect_reply: hello from healthy
  - list_tools
  - expect_reply: { without_tools: [{ server: notes, tool: read }], poll: 100ms }
    label: tools_withdrawn
