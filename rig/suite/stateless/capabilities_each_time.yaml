description: A client that can show forms says so in the _meta of every request to a stateless server.
kind: requirement
level: must
spec: 2026-07-28 client/elicitation#capabilities
protocol: strict
requires: [elicitation]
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
  - expect_mcp: { server: notes, method: tools/call, params: { _meta: { io.modelcontextprotocol/clientCapabilities: { elicitation: {} } } } }
    label: in_call
  - expect_mcp: { server: notes, method: tools/list, params: { _meta: { io.modelcontextprotocol/clientCapabilities: { elicitation: {} } } } }
    label: in_listing
  - expect_mcp:
      server: notes
      message: { id: { $absent: false }, params: { _meta: { io.modelcontextprotocol/clientCapabilities: { $not: { elicitation: {} } } } } }
      absent: true
    label: in_every_request
