description: Two tools on different pages of the list each get the header that their own schema names.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#client-behavior
protocol: strict
requires: [pagination]
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    page_size: 1
    tools:
      - name: ship
        description: Ships a parcel.
        inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
      - name: collect
        description: Collects a parcel.
        inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Source } } }
model:
  - call: { server: depot, tool: ship, arguments: { zone: north } }
  - call: { server: depot, tool: collect, arguments: { zone: south } }
  - say: All done
steps:
  - prompt: ship and collect
  - expect_mcp: { server: depot, method: tools/call, params: { name: ship }, headers: { mcp-param-zone: north, mcp-param-source: { $absent: true } } }
    label: first_page
  - expect_mcp: { server: depot, method: tools/call, params: { name: collect }, headers: { mcp-param-source: south, mcp-param-zone: { $absent: true } } }
    label: last_page
