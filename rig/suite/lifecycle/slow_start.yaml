description: A server that is slow to answer initialize and tools/list is usable afterwards.
kind: tolerance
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
