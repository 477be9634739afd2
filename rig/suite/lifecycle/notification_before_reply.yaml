description: >-
  A log message that comes before a reply, even before the reply to initialize, is not taken for that reply.
kind: requirement
level: must
spec: 2025-11-25 basic#responses
protocol: strict
servers:
  notes:
    capabilities: { logging: {} }
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - notify: { method: notifications/message, params: { level: info, data: busy } }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
