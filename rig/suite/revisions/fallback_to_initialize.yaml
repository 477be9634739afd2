description: Whatever error an older server gives to server/discover, the client falls back to initialize.
kind: requirement
spec: 2026-07-28 basic/transports/stdio
requires: [stateless]
servers:
  params:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: -32602, message: Invalid params } }]
  custom:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: -32000, message: Not initialized } }]
steps:
  - expect_mcp: { server: params, fault: 1 }
  - expect_mcp: { server: params, method: tools/list, after: { method: initialize }, wait: 15s }
  - expect_mcp: { server: custom, method: tools/list, after: { method: initialize }, wait: 15s }
