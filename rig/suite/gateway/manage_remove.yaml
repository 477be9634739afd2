description: A server that is removed ends, and its tools are no longer listed. The others stay.
kind: tolerance
level: none
spec: 2025-11-25 architecture#host
protocol: strict
extends: _two_servers.yaml
wait: 5s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: notes, tool: read }] }
    label: listed_before
  - do: { action: remove_server, server: notes }
    label: removed
  - expect_mcp: { server: notes, process: exited }
    label: ended
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: { outcome: error }
    label: is_error
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
  - list_tools:
    label: listed_again
  - expect_reply: { tools: [{ server: healthy, tool: greet }], without_tools: [{ server: notes, tool: read }], poll: 100ms }
    label: tools_withdrawn
