description: A call that gets a JSON-RPC error is not passed off as a success, and the same tool works in the next turn.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#error-handling
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, nth: 1, error: { code: -32603, message: not now } }
model:
  - call: { server: notes, tool: read }
  - { say: First answer, optional: true }
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - prompt: read it again
  - expect_model: { tool_result: { call: 2, text: the note says hi } }
    label: works_again
  # A client that tries again by itself has the real result.
  - expect_model: { tool_result: { call: 1, regex: 'not now|the note says hi|\berror\b|fail|could not|unable' }, since: start }
    label: failure_reported
