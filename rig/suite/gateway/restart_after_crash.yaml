description: >-
  After a server has died, the gateway starts it again by itself, at the latest for a call, and lists its tool once.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
extends: _notes.yaml
wait: 10s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - server: { name: notes, crash: 1 }
  - expect_mcp: { server: notes, process: exited }
    label: died
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: { text: the note says hi, poll: 500ms }
    label: works_again
  - expect_mcp: { server: notes, method: tools/call, after: { process: exited } }
    label: reached_server
  - list_tools:
    label: listed_again
  - expect_reply: { tools: [{ server: notes, tool: read }], poll: 100ms, wait: 3s }
    label: listed_once
