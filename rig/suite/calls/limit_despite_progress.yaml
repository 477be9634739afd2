description: >-
  A call that keeps reporting progress is given up within five times the configured timeout. The specification asks
  for some limit, but names none.
kind: disputed
level: none
spec: 2025-11-25 basic/lifecycle#timeouts
servers:
  notes:
    timeout: 5s
    tools:
      - { name: read, description: Reads the note., steps: [{ work: { times: 25, every: 1s } }], result: the note says hi }
model:
  - call: { server: notes, tool: read }
  - say: That took too long
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, method: tools/call }
    label: call_made
  - expect_model: { tool_result: { without: the note says hi }, wait: 60s }
    label: given_up
