description: A server whose certificate comes from the configured authority can be used.
kind: tolerance
servers:
  notes: { preset: echo, transport: http, tls: valid, ready: false }
steps:
  - expect_mcp: { server: notes, connection: opened }
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
