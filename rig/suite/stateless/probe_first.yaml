description: On stdio the client asks an older server with server/discover, naming 2026-07-28, before it sends initialize.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
requires: [stateless]
wait: 15s
servers:
  old: { preset: echo }
steps:
  - expect_mcp: { server: old, method: server/discover, params: { _meta: { io.modelcontextprotocol/protocolVersion: "2026-07-28" } } }
    label: probed
  - expect_mcp: { server: old, method: initialize, after: { method: server/discover } }
    label: fell_back
