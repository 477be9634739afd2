description: A client that has roots declares them, and answers roots/list with `file://` URIs only.
kind: requirement
level: must
spec: 2025-11-25 client/roots#root
protocol: strict
requires: [roots]
servers:
  notes: { preset: echo }
steps:
  - expect_mcp: { server: notes, method: initialize, params: { capabilities: { roots: {} } } }
    label: declared
  - server: { name: notes, request: roots/list }
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $absent: false } }, wait: 15s }
    label: answered
  - expect_mcp:
      server: notes
      response_to: roots/list
      result: { roots: { $contains: { uri: { $not: { $regex: "^file://" } } } } }
      absent: true
    label: file_uris
