description: 404 for the optional GET stream and 204 for a notification do not stop calls.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { http: GET, status: 404, optional: true }
      - { method: notifications/initialized, status: 204 }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
