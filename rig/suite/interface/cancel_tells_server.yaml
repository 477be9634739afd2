description: When the user cancels a running call, the server is told.
kind: requirement
spec: 2025-11-25 basic/utilities/cancellation
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, hang: true }
model:
  - call: { server: notes, tool: read }
  - { say: Interrupted, optional: true }
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
  - do: cancel
  - expect_mcp: { server: notes, method: notifications/cancelled, params: { requestId: { $absent: false } }, wait: 10s }
    label: server_told
