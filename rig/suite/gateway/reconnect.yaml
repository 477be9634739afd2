description: After a server has died, the gateway's own command brings it back, and its tool is listed once.
kind: tolerance
level: none
spec: 2025-11-25 architecture#host
protocol: strict
extends: _notes.yaml
wait: 10s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - server: { name: notes, stop: true }
  - expect_mcp: { server: notes, process: exited }
    label: died
  - call_tool: { server: notes, tool: read }
    label: answered_while_down
  - expect_reply: { outcome: error }
    label: is_error
  - server: { name: notes, start: true }
  - do: { action: reconnect, server: notes }
    label: reconnected
  - expect_mcp: { server: notes, method: initialize, after: { process: exited } }
    label: new_handshake
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - list_tools:
    label: listed_again
  - expect_reply: { tools: [{ server: notes, tool: read }], poll: 100ms, wait: 3s }
    label: listed_once
