description: Cancelling a turn does not cancel its earlier call, whose result the model already has.
kind: requirement
level: must
spec: 2025-11-25 basic/utilities/cancellation#behavior-requirements
protocol: strict
servers:
  notes:
    tools:
      - { name: slow, description: Takes its time. }
      - { name: read, description: Reads the note., result: the note says hi }
    faults:
      - { tool: slow, hang: true }
model:
  - call: { server: notes, tool: read }
  - call: { server: notes, tool: slow }
  - { say: Interrupted, optional: true }
  - say: Second answer
steps:
  - prompt: read it and take your time
  - expect_model: { tool_result: the note says hi }
  - expect_mcp: { server: notes, fault: 1 }
  - do: cancel
  - prompt: and now something else
  - expect_mcp: { server: notes, method: notifications/cancelled, after: { method: tools/call }, count: { max: 1 } }
    label: only_the_running_one
