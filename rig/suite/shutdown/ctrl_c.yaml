description: Ctrl+C ends the client and its server, also in the middle of a call.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#stdio
protocol: strict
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
    label: fault_fired
  - do: interrupt
    label: interrupted
  - expect_no_survivors:
    label: no_survivors
