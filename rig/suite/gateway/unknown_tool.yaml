description: A call of a tool that nobody has gets an error, runs no other tool, and the session goes on.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#error-handling
protocol: strict
extends: _notes.yaml
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: no_such_tool
    label: unknown_answered
  - expect_reply: { outcome: error }
    label: is_error
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_mcp: { server: notes, method: tools/call, params: { name: read }, count: 1 }
    label: called_once
