description: A server that grants none of the notifications that the client asked for can still be used.
kind: requirement
level: should
spec: 2026-07-28 basic/patterns/subscriptions#acknowledgment
protocol: strict
requires: [list_changed]
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - method: subscriptions/listen
        notify:
          method: notifications/subscriptions/acknowledged
          params: { _meta: { io.modelcontextprotocol/subscriptionId: "{{json id}}" }, notifications: {} }
        hang: true
        optional: true
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: usable
