description: Every request after initialize has the header MCP-Protocol-Version.
kind: requirement
level: { 2025-06-18: must }
spec: 2025-11-25 basic/transports#protocol-version-header
protocol: strict
servers:
  notes: { preset: echo, transport: http, revisions: "2025-06-18" }
steps:
  - expect_mcp: { server: notes, method: tools/list, headers: { mcp-protocol-version: { $regex: . } }, wait: 5s }
    label: header_sent
  - expect_mcp: { server: notes, method: notifications/initialized, headers: { mcp-protocol-version: { $regex: . } }, wait: 5s }
    label: on_notifications
