description: Over HTTP a listing and a call name 2026-07-28 in the MCP-Protocol-Version header, as they do in _meta.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#protocol-version-header
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - expect_mcp: { server: notes, method: tools/list, headers: { mcp-protocol-version: "2026-07-28" } }
    label: listing
  - prompt: read the note
  - expect_mcp:
      server: notes
      method: tools/call
      params: { _meta: { io.modelcontextprotocol/protocolVersion: "2026-07-28" } }
      headers: { mcp-protocol-version: "2026-07-28" }
    label: call
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
