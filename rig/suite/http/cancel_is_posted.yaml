description: >-
  When the user cancels a call over HTTP, the client posts a cancellation of that call, and does not just hang up.
kind: requirement
level: { 2025-03-26: should }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    http: { replies: sse }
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
  - expect_mcp: { server: notes, method: notifications/cancelled, after: { fault: 1 }, wait: 10s }
    label: server_told
  # The server replies only once that very request is cancelled.
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the note says hi }] } }, wait: 3s }
    label: right_call
