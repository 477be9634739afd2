description: When an older server on stdio never answers server/discover, the client goes on with initialize and lists its tools.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
requires: [stateless]
wait: 15s
servers:
  mute:
    preset: echo
    ready: false
    faults: [{ method: server/discover, hang: true, optional: true }]
steps:
  # The specification asks for a reasonable time, and names none.
  - expect_mcp: { server: mute, method: tools/list, after: { method: initialize }, wait: 65s }
    label: fell_back
