description: >-
  After a 404 for its session the client starts a new one without the old id, at the latest for the next call.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#session-management
protocol: strict
servers:
  notes:
    transport: http
    http: { get_stream: false }
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, nth: 1, expire_session: true }
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - prompt: read it again
  - expect_mcp: { server: notes, method: initialize, headers: { mcp-session-id: { $absent: true } }, after: { fault: 1 } }
    label: new_session
  - expect_mcp: { server: notes, method: notifications/initialized, after: { method: initialize, after: { fault: 1 } } }
    label: confirmed
  - expect_model: { tool_result: the note says hi }
    label: works_again
