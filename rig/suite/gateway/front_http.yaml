description: >-
  Over streamable HTTP, a request gets its reply as JSON or in an event stream, and a notification gets an empty 202.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
extends: _notes.yaml
front: http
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
