description: When its input closes, the gateway ends, and leaves no server behind, not even one that outlasts its own input.
kind: requirement
level: { 2026-07-28: should }
spec: 2026-07-28 basic/transports/stdio#shutdown
protocol: strict
extends: _two_servers.yaml
front: stdio
wait: 15s
servers:
  healthy:
    faults: [{ ignore_eof: true }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
  - disconnect
  - expect_no_survivors:
    label: no_survivors
