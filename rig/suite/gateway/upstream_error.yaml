description: A server's JSON-RPC error reaches the client as an error with its message, and the next call works.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#error-handling
protocol: strict
extends: _notes.yaml
servers:
  notes:
    faults: [{ method: tools/call, nth: 1, error: { code: -32603, message: the disk is full } }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read }
    label: first_answered
  - expect_reply: { outcome: error }
    label: is_error
  - expect_reply: { outcome: error, text: the disk is full }
    label: message_kept
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
