description: When the user cancels a call, a stateless server on stdio gets notifications/cancelled with that call's id.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/stdio#cancellation
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: slow, description: Takes its time., result: the late reply }]
    # It replies only once a cancellation has named this call.
    faults: [{ tool: slow, late: true }]
model:
  - call: { server: notes, tool: slow }
  - { say: Interrupted, optional: true }
steps:
  - prompt: take your time
  - expect_mcp: { server: notes, fault: 1 }
    label: reached
  - do: cancel
    label: cancelled
  - expect_mcp: { server: notes, method: notifications/cancelled, since: cancelled }
    label: server_told
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the late reply }] } } }
    label: right_id
