description: Mcp-Method repeats each request's method, and Mcp-Name the name by which the server knows the tool.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#standard-request-headers
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools:
      - { name: readNote, description: Reads the note., result: the note says hi }
      - { name: burn-note, description: Burns the note., result: the note is gone }
model:
  - call: { server: notes, tool: readNote }
  - call: { server: notes, tool: burn-note }
  - say: All done
steps:
  - expect_mcp: { server: notes, method: tools/list, headers: { mcp-method: tools/list } }
    label: listing
  - prompt: read and burn it
  - expect_mcp: { server: notes, method: tools/call, params: { name: readNote }, headers: { mcp-method: tools/call, mcp-name: readNote } }
    label: first_call
  - expect_mcp: { server: notes, method: tools/call, params: { name: burn-note }, headers: { mcp-method: tools/call, mcp-name: burn-note } }
    label: second_call
  - expect_model: { tool_result: the note is gone }
    label: result_arrives
