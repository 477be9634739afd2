description: >-
  The client itself repeats a call whose stream ended before the reply. The changelog asks for that, but the transport's
  page does not, and the tool may have run.
kind: disputed
level: none
spec: 2026-07-28 changelog#major-changes
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ tool: read, nth: 1, drop_stream: true }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: repeated
