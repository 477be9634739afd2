description: A server is not started until a request needs it.
kind: disputed
level: none
spec: 2025-11-25 architecture#host
extends: _notes.yaml
servers:
  unused: { preset: echo, ready: false }
steps:
  - initialize:
    label: greeted
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_mcp: { server: unused, process: started, absent: true }
    label: not_started
