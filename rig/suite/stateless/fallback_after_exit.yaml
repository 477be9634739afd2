description: An older server that exits when it gets server/discover is started again with initialize, and its tools are listed.
kind: tolerance
level: none
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
requires: [stateless]
wait: 15s
servers:
  brittle:
    preset: echo
    ready: false
    faults: [{ method: server/discover, crash: 1, optional: true }]
steps:
  - expect_mcp: { server: brittle, method: tools/list, after: { method: initialize } }
    label: fell_back
