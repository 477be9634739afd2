description: A list of tools whose ttlMs is negative or missing is not refused.
kind: requirement
level: should
spec: 2026-07-28 server/utilities/caching#time-to-live-ttl-field
protocol: strict
wait: 15s
servers:
  negative:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ method: tools/list, patch: { ttlMs: -1 } }]
    ready: false
  missing:
    revisions: "2026-07-28"
    tools: [{ name: greet, description: Says hello. }]
    faults: [{ method: tools/list, patch: { ttlMs: null } }]
    ready: false
model:
  - say: First answer
  - say: Second answer
steps:
  - expect_mcp: { server: negative, fault: 1 }
    label: reached
  - expect_mcp: { server: missing, fault: 1 }
    label: reached_2
  - prompt: a turn in which to catch up
  - prompt: what is there now
  - expect_model: { offers: { server: negative, tool: read } }
    label: negative_ttl
  - expect_model: { offers: { server: missing, tool: greet } }
    label: missing_ttl
