description: Requests after initialize name the negotiated revision in MCP-Protocol-Version.
kind: requirement
spec: 2025-11-25 basic/transports
servers:
  notes: { preset: echo, transport: http, revisions: "2025-06-18" }
steps:
  - expect_mcp: { server: notes, method: tools/list, headers: { mcp-protocol-version: "2025-06-18" }, wait: 5s }
    label: header_sent
