description: A server that issues no session id and offers no GET stream can be used, and is sent no id.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#session-management
protocol: strict
servers:
  notes:
    transport: http
    http: { sessions: false, get_stream: false }
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, headers: { mcp-session-id: { $absent: true } }, count: 1 }
    label: no_id_sent
