description: A call that gets no answer ends at the configured timeout, and the server is told.
kind: requirement
spec: 2025-11-25 basic/lifecycle
servers:
  notes:
    timeout: 5s
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, hang: true }
model:
  - call: { server: notes, tool: read }
  - say: That took too long
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
  - expect_model: { tool_result: { without: the note says hi }, wait: 15s }
    label: timeout_reported
  - expect_mcp: { server: notes, method: notifications/cancelled, after: { fault: 1 }, wait: 5s }
