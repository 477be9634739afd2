description: The gateway reaches a server over HTTP+SSE.
kind: requirement
spec: 2024-11-05 basic/transports
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    transport: sse
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: notes, tool: read }] }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
