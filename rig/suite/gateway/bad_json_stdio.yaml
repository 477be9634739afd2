description: Bad JSON over stdio is refused, and the same session goes on.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#stdio
protocol: strict
extends: _notes.yaml
front: stdio
wait: 5s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - send_raw: '{"jsonrpc": "2.0", "id": 1, "meth'
  - expect_reply: { outcome: refused }
    label: refused
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
