description: A server that writes "ERROR" to its standard error, at start and in a call, is not taken for broken.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: should }
spec: 2025-11-25 basic/transports#stdio
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { at: start, stderr: "ERROR: the cache is cold" }
      - { method: tools/call, stderr: "ERROR: the cache is still cold", delay: 200ms }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: { text: the note says hi, is_error: false } }
    label: result_arrives
  - expect_mcp: { server: notes, process: exited, after: { method: tools/call }, absent: true }
    label: server_kept
