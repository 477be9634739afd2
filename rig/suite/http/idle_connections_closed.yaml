description: After the server has closed its idle connections, the next call opens a new one.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    http: { get_stream: false }
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_text: First answer
    label: first_answer
  - server: { name: notes, drop_connections: true }
  - prompt: read it again
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 2 }
    label: no_call_repeated
