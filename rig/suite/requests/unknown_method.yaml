description: A request that the client does not know gets an error, so that the server need not wait for ever.
kind: requirement
level: must
spec: 2025-11-25 basic#messages
protocol: strict
servers:
  notes:
    tools:
      - { name: read, description: Reads the note., steps: [{ request: example/unknown }], result: the note says hi }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, method: tools/call }
    label: called
  - expect_mcp: { server: notes, response_to: example/unknown, error: {}, wait: 15s }
    label: refused
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
