description: A server that is slow to answer initialize and tools/list is usable afterwards.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#timeouts
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: initialize, delay: 1s }
      - { method: tools/list, delay: 1s }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_model: { offers: { server: notes, tool: read, description: Reads the note. } }
    label: offered
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
