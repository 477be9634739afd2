description: Each request names the client and its version in _meta, not only the first.
kind: requirement
level: should
spec: 2026-07-28 basic#meta
protocol: strict
wait: 15s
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
  - expect_mcp:
      server: notes
      message: { id: { $absent: false }, params: { _meta: { $not: { io.modelcontextprotocol/clientInfo: { name: { $regex: . }, version: { $regex: . } } } } } }
      absent: true
    label: always_named
