description: The client asks for progress, and lets a call that reports it run past the timeout. Both are optional.
kind: disputed
level: { 2025-03-26: may }
spec: 2025-11-25 basic/lifecycle#timeouts
servers:
  notes:
    timeout: 5s
    tools:
      - { name: read, description: Reads the note., steps: [{ work: { times: 28, every: 250ms } }], result: the note says hi }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
