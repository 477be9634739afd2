description: When its client cancels a call, the gateway cancels that call at the server, does not repeat it, and goes on.
kind: tolerance
level: may
spec: 2025-11-25 basic/utilities/cancellation#behavior-requirements
protocol: strict
extends: _notes.yaml
wait: 5s
servers:
  notes:
    faults: [{ method: tools/call, nth: 1, late: true }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read, id: 7, as: unwanted }
  - expect_mcp: { server: notes, fault: 1 }
    label: reached_server
  - notify: { method: notifications/cancelled, params: { requestId: 7 } }
  - expect_mcp: { server: notes, method: notifications/cancelled }
    label: server_told
  # The server sends this only once the cancellation has named its own id for the call.
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the note says hi }] } } }
    label: right_id
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_mcp: { server: notes, method: tools/call, count: 2 }
    label: not_repeated
