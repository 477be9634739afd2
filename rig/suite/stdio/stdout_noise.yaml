description: A log line on the server's standard output costs neither its tools nor a call.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#stdio
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: initialize, raw_line: starting up }
      - { method: tools/list, raw_line: listing the tools }
      - { method: tools/call, raw_line: handling a call }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
