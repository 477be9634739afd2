description: The gateway reaches a server over HTTP+SSE.
kind: tolerance
level: may
spec: 2025-11-25 basic/transports#backwards-compatibility
protocol: strict
extends: _notes.yaml
wait: 10s
servers:
  notes: { transport: sse }
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: notes, tool: read }] }
    label: has_tool
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
