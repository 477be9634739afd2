description: A stateless server's result without resultType is taken for complete, as that of an older server must be.
kind: tolerance
level: none
spec: 2026-07-28 basic#resulttype
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ tool: read, patch: { resultType: null } }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: complete
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
