description: A client lists and calls tools over HTTP+SSE, and gets nothing but messages.
kind: tolerance
level: may
spec: 2024-11-05 basic/transports#http-with-sse
protocol: strict
extends: _notes.yaml
front: sse
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: "first line\nzweite Zeile: größer" }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: notes, tool: read }] }
    label: has_tool
  - notify: { method: notifications/cancelled, params: { requestId: 99 } }
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: "first line\nzweite Zeile: größer"
    label: works
