description: A list of tools with a ttlMs of an hour is not fetched again for the next turn or its call.
kind: requirement
level: should
spec: 2026-07-28 server/utilities/caching#time-to-live-ttl-field
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ method: tools/list, patch: { ttlMs: 3600000 } }]
model:
  - say: Hello there
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: greet me
  - expect_idle
  - pause: 100ms
  - prompt: read the note
    label: second_turn
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/list, absent: true, since: second_turn }
    label: not_listed_again
