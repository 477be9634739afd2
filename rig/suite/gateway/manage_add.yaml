description: A server that is added while the gateway runs is listed and can be called.
kind: tolerance
withheld: [notes]
servers:
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - expect_reply: { without_tools: [{ server: notes, tool: read }] }
  - do: { action: add_server, server: notes }
  - list_tools
  - expect_reply: { tools: [{ server: notes, tool: read }], poll: 100ms, wait: 5s }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
