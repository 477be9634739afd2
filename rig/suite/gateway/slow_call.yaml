description: While one call waits, others to another server and to the same one are answered, and each gets its own reply.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#calling-tools
protocol: strict
extends: _two_servers.yaml
wait: 5s
servers:
  notes:
    tools:
      - { name: read, description: Reads the note., result: the note says hi }
      - { name: search, description: Searches all notes., result: found at last }
    faults: [{ tool: search, hold: true }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: search, as: slow }
  - expect_mcp: { server: notes, fault: 1 }
    label: reached_server
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - server: { name: notes, release: true }
  - expect_reply: { to: slow, text: found at last }
    label: slow_one_works
