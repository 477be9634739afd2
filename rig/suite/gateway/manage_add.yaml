description: A server that is added while the gateway runs is listed and can be called. The others stay.
kind: tolerance
level: none
spec: 2025-11-25 architecture#host
protocol: strict
extends: _two_servers.yaml
withheld: [notes]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { without_tools: [{ server: notes, tool: read }] }
    label: not_yet_listed
  - do: { action: add_server, server: notes }
    label: added
  - list_tools:
    label: listed_again
  - expect_reply: { tools: [{ server: notes, tool: read }, { server: healthy, tool: greet }], poll: 100ms, wait: 5s }
    label: has_both
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
