description: The calls of two turns go to one process of a stateless server.
kind: requirement
level: should
spec: 2026-07-28 basic#statelessness
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., results: [the first reading, the second reading] }]
model:
  - call: { server: notes, tool: read }
  - say: Read once
  - call: { server: notes, tool: read }
  - say: Read twice
steps:
  - prompt: read the note
  - expect_model: { tool_result: the first reading }
    label: result_arrives
  - prompt: read it again
  - expect_model: { tool_result: the second reading }
    label: result_arrives_2
  - expect_mcp: { server: notes, process: started, after: { method: tools/call }, absent: true }
    label: not_restarted
