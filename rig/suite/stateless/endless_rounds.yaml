description: The client gives up on a call that only ever asks to be retried, and the next call works.
kind: tolerance
level: none
spec: 2026-07-28 basic/patterns/mrtr#server-requirements-basic-workflow
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools:
      - { name: export, description: Never gets there., steps: [{ wait: 20ms }], result: { resultType: input_required, requestState: "round {{count}}" } }
      - { name: read, description: Reads the note., result: the note says hi }
model:
  - call: { server: notes, tool: export }
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: export and read
  - expect_mcp: { server: notes, sent: { result: { resultType: input_required } } }
    label: input_asked
  - expect_model: { tool_result: the note says hi, wait: 25s }
    label: gave_up
