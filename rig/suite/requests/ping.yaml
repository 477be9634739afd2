description: >-
  A ping gets an empty result, when idle with a string id, and in mid-call with the id of the client's own
  request.
kind: requirement
level: must
spec: 2025-11-25 basic/utilities/ping#behavior-requirements
protocol: strict
servers:
  notes:
    tools:
      - { name: read, description: Reads the note., steps: [{ request: { method: ping, same_id: true } }], result: the note says hi }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - server: { name: notes, request: { method: ping, id: idle-ping } }
  - expect_mcp: { server: notes, response_to: ping, message: { id: idle-ping, result: { $equals: {} } }, wait: 15s }
    label: when_idle
  - prompt: read the note
  - expect_mcp: { server: notes, response_to: ping, result: { $equals: {} }, after: { method: tools/call } }
    label: in_call
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
