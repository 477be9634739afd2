description: Whatever error an older server gives to server/discover, the client falls back to initialize.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
requires: [stateless]
# The faults are optional because the probe itself is only a SHOULD, which stateless/probe_first tests.
servers:
  params:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: -32602, message: Invalid params }, optional: true }]
  custom:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: -32000, message: Not initialized }, optional: true }]
  own:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: 1, message: Say hello first }, optional: true }]
steps:
  - expect_mcp: { server: params, process: started }
    label: started
  - expect_mcp: { server: params, method: tools/list, after: { method: initialize }, wait: 15s }
    label: after_invalid_params
  - expect_mcp: { server: custom, method: tools/list, after: { method: initialize }, wait: 15s }
    label: after_server_error
  - expect_mcp: { server: own, method: tools/list, after: { method: initialize }, wait: 15s }
    label: after_own_code
