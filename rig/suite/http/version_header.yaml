description: Every kind of request after initialize has MCP-Protocol-Version, with the one revision that the server speaks.
kind: requirement
level: { 2025-06-18: must }
spec: 2025-11-25 basic/transports#protocol-version-header
protocol: strict
servers:
  notes:
    transport: http
    # To name any other is to leave the negotiated revision, which basic/lifecycle#operation forbids.
    revisions: "2025-06-18"
    tools: [{ name: read, description: Reads the note., steps: [{ request: ping }], result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - expect_mcp: { server: notes, method: tools/list, headers: &version { mcp-protocol-version: "2025-06-18" }, wait: 5s }
    label: header_sent
  - expect_mcp: { server: notes, method: notifications/initialized, headers: *version, wait: 5s }
    label: on_notifications
  - prompt: read the note
  - expect_mcp: { server: notes, method: tools/call, headers: *version }
    label: on_calls
  - expect_mcp: { server: notes, response_to: ping, headers: *version, wait: 10s }
    label: on_answers
  - expect_mcp:
      server: notes
      http: {}
      headers: { mcp-session-id: { $regex: . }, mcp-protocol-version: { $regex: ^(2024|2025-03|2025-11|2026) } }
      absent: true
    label: names_no_other
