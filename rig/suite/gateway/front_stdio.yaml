description: A client lists and calls tools over stdio, and gets nothing but messages, each on one line of UTF-8.
kind: requirement
level: must
spec: 2025-11-25 basic/transports#stdio
protocol: strict
extends: _notes.yaml
front: stdio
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
