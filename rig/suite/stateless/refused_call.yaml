description: A call that gets a 400 for a missing capability ends, and the server's next call works.
kind: tolerance
level: none
spec: 2026-07-28 basic#meta
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools:
      - { name: summarise, description: Needs more than the client has. }
      - { name: read, description: Reads the note., result: the note says hi }
    faults:
      - tool: summarise
        error: { code: -32021, message: An extension is needed, data: { requiredCapabilities: { extensions: { com.example/summaries: {} } } } }
model:
  - call: { server: notes, tool: summarise }
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: summarise and read
  - expect_mcp: { server: notes, http: { method: POST, status: 400 } }
    label: refused
  - expect_model: { tool_result: the note says hi }
    label: goes_on
