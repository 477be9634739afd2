description: >-
  A server that speaks only the stateless 2026-07-28 can be used, with the version and the client's capabilities in
  each request.
kind: requirement
level: must
spec: 2026-07-28 basic#meta
protocol: strict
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
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, params: { _meta: { io.modelcontextprotocol/protocolVersion: "2026-07-28" } } }
    label: called
  - expect_mcp: { server: notes, method: tools/list, params: { _meta: { io.modelcontextprotocol/protocolVersion: "2026-07-28" } } }
    label: listed
  - expect_mcp: { server: notes, violation: missing-meta, absent: true }
    label: in_each_request
