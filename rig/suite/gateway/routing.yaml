description: Each call reaches the server that has the tool, once, and no other.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#calling-tools
protocol: strict
extends: _two_servers.yaml
servers:
  bystander: { preset: echo, resources: [], prompts: [] }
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
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
  - expect_mcp: { server: healthy, method: tools/call, count: 1 }
    label: other_called_once
  - expect_mcp: { server: bystander, method: tools/call, absent: true }
    label: bystander_left_alone
