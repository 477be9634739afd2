description: A server that dies at its start does not take the others with it.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
extends: _two_servers.yaml
servers:
  # By its name, it stands between the other two.
  missing:
    preset: echo
    ready: false
    faults: [{ at: start, crash: 1 }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: healthy, tool: greet }, { server: notes, tool: read }] }
    label: others_listed
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
