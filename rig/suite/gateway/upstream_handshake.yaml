description: As a client, the gateway initializes its server before it asks, and breaks no rule on either side.
kind: requirement
spec: 2025-11-25 basic/lifecycle
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - expect_mcp: { server: notes, method: initialize, params: { clientInfo: { name: { $regex: . } } } }
  - expect_mcp: { server: notes, method: tools/list, after: { method: notifications/initialized } }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
