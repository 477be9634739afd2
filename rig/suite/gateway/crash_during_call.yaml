description: A call whose server dies ends in an error, never in silence, and the other server still answers.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#error-handling
protocol: strict
extends: _two_servers.yaml
tags: [smoke]
wait: 10s
servers:
  notes:
    faults: [{ method: tools/call, crash: 1 }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: { outcome: error }
    label: is_error
  - expect_mcp: { server: notes, fault: 1 }
    label: reached_server
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
