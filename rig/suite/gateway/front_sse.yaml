description: A client lists and calls tools over HTTP+SSE, and gets nothing but messages.
kind: requirement
spec: 2024-11-05 basic/transports
front: sse
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    # So that only the front can fail `strict`, whatever the gateway asks of its server.
    resources: []
    prompts: []
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: notes, tool: read }] }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
