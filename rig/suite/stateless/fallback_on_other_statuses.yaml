description: An older HTTP server that answers server/discover with 404 or 422 gets initialize, and its tools are listed.
kind: tolerance
level: none
spec: 2026-07-28 basic/versioning#compatibility-matrix
protocol: strict
requires: [stateless]
wait: 15s
servers:
  missing:
    transport: http
    preset: echo
    ready: false
    faults: [{ method: server/discover, status: 404, body: No such session, optional: true }]
  picky:
    transport: http
    preset: echo
    ready: false
    faults: [{ method: server/discover, status: 422, body: Expected initialize, optional: true }]
steps:
  - expect_mcp: { server: missing, method: tools/list, after: { method: initialize } }
    label: after_404
  - expect_mcp: { server: picky, method: tools/list, after: { method: initialize } }
    label: after_422
