description: The client signs in with PKCE, and uses the token for a call.
kind: requirement
spec: 2025-11-25 basic/authorization
servers:
  notes:
    transport: http
    oauth: true
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - do: authorize
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
