description: >-
  The client initializes, says that it has, and only then lists tools. It breaks no rule of the protocol on
  the way.
kind: requirement
spec: 2025-11-25 basic/lifecycle
tags: [smoke]
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - say: Hello there
steps:
  - expect_mcp: { server: notes, method: initialize, params: { clientInfo: { name: { $regex: . } } } }
  - expect_mcp: { server: notes, method: notifications/initialized, after: { method: initialize } }
  - expect_mcp: { server: notes, method: tools/list, after: { method: notifications/initialized } }
  - prompt: greet me
  - expect_model: { offers: { server: notes, tool: read, description: Reads the note. } }
  - expect_text: Hello there
