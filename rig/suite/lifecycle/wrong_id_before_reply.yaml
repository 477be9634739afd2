description: A reply with an id that the client never used comes before the real one, and is ignored.
kind: tolerance
level: none
spec: 2025-11-25 basic#responses
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/list, wrong_id: true }
      - { method: tools/call, wrong_id: true }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
