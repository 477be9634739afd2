description: A server that dies at its start does not take the others with it.
kind: tolerance
servers:
  broken:
    preset: echo
    ready: false
    faults: [{ at: start, crash: 1 }]
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: healthy, tool: greet }] }
  - call_tool: { server: healthy, tool: greet }
  - expect_reply: hello from healthy
