description: A dot is legal in a tool's name. The provider gets a name that it accepts, and the server gets its own.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-names
protocol: strict
strict: true
servers:
  notes:
    tools: [{ name: notes.read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: notes.read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { user_text: read the note, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_mcp: { server: notes, method: tools/call, params: { name: notes.read }, wait: 20s }
    label: called
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
