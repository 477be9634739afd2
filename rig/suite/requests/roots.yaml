description: A client that declares roots answers roots/list.
kind: requirement
spec: 2025-11-25 client/roots
requires: [roots]
servers:
  notes: { preset: echo }
steps:
  - expect_mcp: { server: notes, method: initialize, params: { capabilities: { roots: {} } } }
  - server: { name: notes, request: roots/list }
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $absent: false } }, wait: 15s }
