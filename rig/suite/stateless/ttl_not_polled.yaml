description: An idle client does not fetch the tools again each time that their ttlMs runs out.
kind: requirement
level: should
spec: 2026-07-28 server/utilities/caching#freshness-calculation
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    list_changed: false
    preset: echo
    faults: [{ method: tools/list, patch: { ttlMs: 200 } }]
steps:
  - expect_mcp: { server: notes, fault: 1 }
    label: reached
  - pause: 3s
    label: idle
  - expect_mcp: { server: notes, method: tools/list, count: { max: 2 }, since: idle }
    label: not_polled
