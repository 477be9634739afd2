description: A server that writes 1 MB to its standard error is not blocked.
kind: tolerance
level: may
spec: 2025-11-25 basic/transports#stdio
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, stderr_flood: 1MB }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
    label: fault_fired
  - expect_model: { tool_result: the note says hi, wait: 20s }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
