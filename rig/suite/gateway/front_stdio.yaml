description: A client lists and calls tools over stdio, and gets nothing but messages.
kind: requirement
spec: 2025-11-25 basic/transports
front: stdio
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
