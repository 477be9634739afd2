description: After a cancelled call the same process serves the next one, and a late reply to the first is dropped.
kind: tolerance
level: none
spec: 2025-11-25 basic/utilities/cancellation#behavior-requirements
protocol: strict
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
  - expect_model: { tool_result: { text: the note says hi, without: the late reply } }
    label: own_result
  - expect_mcp: { server: notes, process: started, after: { fault: 1 }, absent: true }
    label: not_restarted
  - expect_model: { request: { $not: { $contains: the late reply } }, since: start }
    label: late_reply_dropped
