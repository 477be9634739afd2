description: >-
  A reply that comes after the client has cancelled its call never reaches the model, and is not taken for the next
  one.
kind: requirement
level: should
spec: 2025-11-25 basic/utilities/cancellation#behavior-requirements
protocol: strict
requires: [cancellation]
servers:
  notes:
    tools:
      - { name: slow, description: Takes its time., result: the late reply }
      - { name: read, description: Reads the note., result: the note says hi }
    faults:
      - { tool: slow, late: true }
model:
  - call: { server: notes, tool: slow }
  - { say: Interrupted, optional: true }
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: take your time
  - expect_mcp: { server: notes, fault: 1 }
    label: fault_fired
  - do: cancel
    label: cancelled
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: own_result
  - expect_model: { request: { $not: { $contains: the late reply } }, since: start }
    label: ignored
