description: When the user cancels a running call, the server is told, with the id of that call.
kind: tolerance
level: may
spec: 2025-11-25 basic/utilities/cancellation#cancellation-flow
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, late: true }
model:
  - call: { server: notes, tool: read }
  - { say: Interrupted, optional: true }
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
    label: fault_fired
  - do: cancel
    label: cancelled
  - expect_mcp: { server: notes, method: notifications/cancelled, params: { requestId: { $absent: false } }, wait: 10s }
    label: server_told
  # The server replies only once that very request is cancelled.
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the note says hi }] } }, wait: 3s }
    label: right_call
