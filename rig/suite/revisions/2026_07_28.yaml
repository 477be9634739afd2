description: A server that speaks only the stateless 2026-07-28 can be used, with the version in each request.
kind: requirement
spec: 2026-07-28 basic/versioning
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
  - expect_mcp: { server: notes, method: tools/call, params: { _meta: { io.modelcontextprotocol/protocolVersion: "2026-07-28" } } }
