description: A call for a server that has died and cannot start ends in an error, and the other server still answers.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
extends: _two_servers.yaml
wait: 10s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read }
    label: first_answered
  - expect_reply: the note says hi
    label: first_works
  - server: { name: notes, stop: true }
  - expect_mcp: { server: notes, process: exited }
    label: died
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: { outcome: error }
    label: is_error
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
