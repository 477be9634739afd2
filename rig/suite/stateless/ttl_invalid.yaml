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
  missing:
    revisions: "2026-07-28"
    tools: [{ name: greet, description: Says hello. }]
    faults: [{ method: tools/list, patch: { ttlMs: null } }]
model:
  - say: All done
steps:
  - prompt: what is there now
  - expect_model: { offers: { server: negative, tool: read } }
    label: negative_ttl
  - expect_model: { offers: { server: missing, tool: greet } }
    label: missing_ttl
