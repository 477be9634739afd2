description: >-
  Replies work as event streams whose CRLF line ends are split between chunks, and which from 2025-11-25 begin with an
  empty event.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    http: { replies: sse, resumable: true, line_ending: crlf, split_line_endings: true }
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
