description: >-
  A call is given up before twice its configured timeout has passed, although the server reports progress for a token
  that the client never gave.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#timeouts
protocol: strict
servers:
  notes:
    timeout: 5s
    tools:
      - name: read
        description: Reads the note.
        steps:
          - wait: 3s
          - notify: { method: notifications/progress, params: { progressToken: someone-else, progress: 1 } }
          - wait: 3s
          - notify: { method: notifications/progress, params: { progressToken: someone-else, progress: 2 } }
          - wait: 4s
        result: the note says hi
model:
  - call: { server: notes, tool: read }
  - say: That took too long
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, sent: { method: notifications/progress } }
    label: still_waiting
  # The wait leaves room for a client that tries again.
  - expect_model: { tool_result: { without: the note says hi }, wait: 60s }
    label: given_up
