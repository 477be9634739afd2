description: The folder in which the client was started is among its roots.
kind: tolerance
level: none
spec: 2025-11-25 client/roots#user-interaction-model
protocol: strict
requires: [roots]
servers:
  notes: { preset: echo }
steps:
  - server: { name: notes, request: roots/list }
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $contains: { uri: { $regex: "^file://(localhost)?{{project}}/?$" } } } }, wait: 15s }
    label: project_listed
