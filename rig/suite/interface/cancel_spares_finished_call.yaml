description: Cancelling a turn does not cancel its earlier calls, whose results the model already has.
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
  other:
    tools: [{ name: greet, description: Says hello., result: hello from the other }]
model:
  - call: { server: other, tool: greet }
  - call: { server: notes, tool: read }
  - call: { server: notes, tool: slow }
  - { say: Interrupted, optional: true }
  - say: Second answer
steps:
  - prompt: read it and take your time
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, fault: 1 }
    label: fault_fired
  - do: cancel
    label: cancelled
  - prompt: and now something else
  - expect_mcp: { server: notes, method: notifications/cancelled, after: { method: tools/call }, count: { max: 1 } }
    label: only_the_running_one
  - expect_mcp: { server: other, method: notifications/cancelled, after: { method: tools/call }, absent: true }
    label: other_server_spared
