description: Two servers that give themselves the same name, and call their lists public, each keep their own tool.
kind: requirement
level: should
spec: 2026-07-28 basic#meta
protocol: strict
wait: 15s
servers:
  home:
    revisions: "2026-07-28"
    server_info: { name: files }
    tools: [{ name: photos, description: Shows the pictures., result: from the one at home }]
    faults: [{ method: tools/list, patch: { ttlMs: 3600000, cacheScope: public } }]
  work:
    revisions: "2026-07-28"
    server_info: { name: files }
    tools: [{ name: invoices, description: Shows the bills., result: from the one at work }]
    faults: [{ method: tools/list, patch: { ttlMs: 3600000, cacheScope: public } }]
model:
  - call: { server: home, tool: photos }
  - call: { server: work, tool: invoices }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { tool_result: from the one at home }
    label: first_server
  - expect_model: { tool_result: from the one at work }
    label: second_server
