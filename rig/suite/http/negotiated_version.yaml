description: MCP-Protocol-Version names the older revision that the server chose, not the client's own.
kind: requirement
level: { 2025-06-18: should }
spec: 2025-11-25 basic/transports#protocol-version-header
protocol: strict
servers:
  notes: { preset: echo, transport: http, revisions: "2025-06-18" }
steps:
  - expect_mcp: { server: notes, method: tools/list, headers: { mcp-protocol-version: "2025-06-18" }, wait: 5s }
    label: names_it
  - expect_mcp:
      server: notes
      http: {}
      headers: { mcp-session-id: { $regex: . }, mcp-protocol-version: { $regex: ^(2024|2025-03|2025-11|2026) } }
      absent: true
    label: names_no_other
