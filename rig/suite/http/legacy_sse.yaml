description: A call works over the older HTTP+SSE transport, with CRLF line ends.
kind: tolerance
level: may
spec: 2025-11-25 basic/transports#backwards-compatibility
protocol: strict
servers:
  notes:
    transport: sse
    http: { line_ending: crlf }
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
