description: A GET stream that always ends at once is not reopened in a tight loop, and calls work.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#listening-for-messages-from-the-server
protocol: strict
servers:
  notes:
    transport: http
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { http: GET, drop_stream: true, optional: true }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - pause: 4s # time for a loop to show
  - expect_mcp: { server: notes, http: { method: GET }, count: { max: 50 } }
    label: no_loop
