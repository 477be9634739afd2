description: After a 404 for its session with a server, the gateway starts a new one without the old id.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#session-management
protocol: strict
extends: _notes.yaml
wait: 5s
servers:
  notes:
    transport: http
    http: { get_stream: false }
    faults: [{ method: tools/call, nth: 2, expire_session: true }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read }
    label: first_answered
  - expect_reply: the note says hi
    label: first_works
  - call_tool: { server: notes, tool: read }
    label: answered
  # The call that meets the 404 may fail.
  - expect_reply: { text: the note says hi, poll: 500ms }
    label: works_again
  - expect_mcp: { server: notes, method: initialize, headers: { mcp-session-id: { $absent: true } }, after: { fault: 1 } }
    label: new_session
