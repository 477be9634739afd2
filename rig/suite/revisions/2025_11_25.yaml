description: A server that speaks only 2025-11-25 can be used.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#version-negotiation
protocol: strict
servers:
  notes:
    revisions: "2025-11-25"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
