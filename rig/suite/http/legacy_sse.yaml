description: A call works over the older HTTP+SSE transport, with CRLF line ends.
kind: requirement
spec: 2024-11-05 basic/transports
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
