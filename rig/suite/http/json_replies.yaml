description: >-
  A call works over streamable HTTP with JSON replies, and carries the session id and the configured headers.
kind: requirement
spec: 2025-11-25 basic/transports
tags: [smoke]
servers:
  notes:
    transport: http
    http: { replies: json }
    bearer: fixed-token
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
  - expect_mcp: { server: notes, method: tools/call, headers: { mcp-session-id: { $regex: . }, authorization: Bearer fixed-token } }
