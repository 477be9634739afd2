description: >-
  As a client, the gateway introduces itself, confirms the server's reply, and asks only for what the server has declared.
kind: requirement
level: must
spec: 2025-11-25 basic/lifecycle#lifecycle-phases
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_mcp:
      server: notes
      method: initialize
      params:
        protocolVersion: { $regex: '^\d{4}-\d\d-\d\d$' }
        capabilities: {}
        clientInfo: { name: { $regex: . }, version: { $regex: . } }
    label: introduced
  - expect_mcp: { server: notes, method: notifications/initialized, after: { sent: { result: { serverInfo: {} } } } }
    label: confirmed
  - expect_mcp: { server: notes, method: tools/list, after: { method: initialize } }
    label: asked_afterwards
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
