description: A call that gets a JSON-RPC error ends, and the same tool works in the next turn.
kind: tolerance
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, nth: 1, error: { code: -32603, message: not now } }
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - prompt: read it again
  - expect_model: { tool_result: the note says hi }
