description: A server that advertises resources and prompts, but cannot list them, keeps its tools.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#listing-tools
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    resources: []
    prompts: []
    faults:
      - { method: resources/list, optional: true, error: { code: -32601, message: Method not found } }
      - { method: prompts/list, optional: true, error: { code: -32601, message: Method not found } }
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: first_call
  # By now a client that lists in the background has had its errors.
  - prompt: read it again
  - expect_model: { tool_result: { call: 2, text: the note says hi } }
    label: still_works
