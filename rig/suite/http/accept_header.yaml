description: Accept lists both JSON and event streams on a request and on a notification, and event streams on any GET.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes: { preset: echo, transport: http }
wait: 5s
steps:
  - expect_mcp:
      server: notes
      method: tools/list
      headers: &both { accept: { $regex: application/json.*text/event-stream|text/event-stream.*application/json } }
    label: on_requests
  - expect_mcp: { server: notes, method: notifications/initialized, headers: *both }
    label: on_notifications
  - expect_mcp:
      server: notes
      http: { method: GET, status: 200 }
      headers: { accept: { $not: { $contains: text/event-stream } } }
      absent: true
    label: on_get
