description: Servers whose certificates come from the configured authorities can be used.
kind: tolerance
spec: 2025-11-25 basic/authorization#communication-security
level: none
protocol: strict
servers:
  notes:
    transport: http
    tls: valid
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
  other: { preset: echo, transport: http, tls: valid }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - expect_mcp: { server: notes, connection: opened }
    label: connected
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: other, method: tools/list }
    label: second_listed
  - prompt: read the note
    label: asked
  - expect_model: { tool_result: the note says hi }
    label: called
