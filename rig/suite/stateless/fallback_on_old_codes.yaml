description: >-
  The codes -32001 and -32004, which only drafts of 2026-07-28 defined, do not make an older server pass for a stateless
  one.
kind: requirement
level: must
spec: 2026-07-28 basic#error-codes
protocol: strict
requires: [stateless]
wait: 15s
servers:
  one:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: -32001, message: No session }, optional: true }]
  four:
    preset: echo
    ready: false
    faults: [{ method: server/discover, error: { code: -32004, message: Not ready }, optional: true }]
steps:
  - expect_mcp: { server: one, method: tools/list, after: { method: initialize } }
    label: after_32001
  - expect_mcp: { server: four, method: tools/list, after: { method: initialize } }
    label: after_32004
