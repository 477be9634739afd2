description: A server that ends each subscription gracefully as soon as it has begun can still be used.
kind: tolerance
level: none
spec: 2026-07-28 basic/patterns/subscriptions#graceful-closure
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
          params: { _meta: { io.modelcontextprotocol/subscriptionId: "{{json id}}" }, notifications: "{{json params.notifications}}" }
        result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: "{{json id}}" } }
        optional: true
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: usable
