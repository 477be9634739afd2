description: A call whose server dies ends in an error, never in silence, and the other server still answers.
kind: tolerance
tags: [smoke]
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ method: tools/call, crash: 1 }]
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read }
  - expect_reply: { outcome: error }
  - call_tool: { server: healthy, tool: greet }
  - expect_reply: hello from healthy
