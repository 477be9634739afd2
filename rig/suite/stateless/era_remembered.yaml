description: Once an HTTP server is known to be an older one, later calls come without another server/discover.
kind: requirement
level: should
spec: 2026-07-28 basic/versioning#backward-compatibility-with-initialization-based-versions
protocol: strict
requires: [stateless]
wait: 15s
servers:
  old:
    transport: http
    tools: [{ name: read, description: Reads the note., results: [the first reading, the second reading] }]
model:
  - call: { server: old, tool: read }
  - say: Read once
  - call: { server: old, tool: read }
  - say: Read twice
steps:
  - prompt: read the note
  - expect_model: { tool_result: the first reading }
    label: result_arrives
  - prompt: read it again
    label: second_turn
  - expect_model: { tool_result: the second reading }
    label: result_arrives_2
  - expect_mcp: { server: old, method: server/discover, absent: true, since: second_turn }
    label: not_probed_again
