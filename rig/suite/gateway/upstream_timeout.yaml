description: A call that is never answered is cancelled and ends in an error. A call that takes less than the timeout works.
kind: requirement
level: { 2025-03-26: should }
spec: 2025-11-25 basic/lifecycle#timeouts
protocol: strict
extends: _notes.yaml
servers:
  notes:
    tools:
      - { name: read, description: Reads the note., steps: [wait: 500ms], result: the note says hi }
      - { name: search, description: Searches all notes. }
    timeout: 3s
    faults: [{ tool: search, hang: true }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  # Time enough to try it several times.
  - call_tool: { server: notes, tool: search, wait: 20s }
    label: gave_up
  - expect_reply: { outcome: error }
    label: is_error
  - expect_mcp: { server: notes, method: notifications/cancelled, after: { fault: 1 } }
    label: server_told
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
