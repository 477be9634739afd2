description: Two servers' tools of one name stay apart, although the servers also give the same name for themselves.
kind: requirement
level: { 2026-07-28: should }
spec: 2026-07-28 server/tools#tool-names
protocol: strict
servers:
  north:
    revisions: &revisions [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    server_info: { name: orchard }
    tools: [{ name: search, description: Looks for apples., result: found in the north }]
  south:
    revisions: *revisions
    server_info: { name: orchard }
    tools: [{ name: search, description: Seeks out plums., result: found in the south }]
model:
  - call: { server: south, tool: search }
  - call: { server: north, tool: search }
  - say: All done
steps:
  - prompt: search both
  - expect_model: { tool_result: { call: 1, text: found in the south } }
    label: second_server
  - expect_model: { tool_result: { call: 2, text: found in the north } }
    label: first_server
  - expect_mcp: { method: tools/call, count: 2 }
    label: called_once_each
