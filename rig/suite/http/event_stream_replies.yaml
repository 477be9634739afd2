description: >-
  Replies work as event streams that begin with an empty event, and whose CRLF line ends are split between
  chunks.
kind: requirement
spec: 2025-11-25 basic/transports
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
