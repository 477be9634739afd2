description: A marked argument that is missing or null gets no header, though the call before had one.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#server-behavior-for-custom-headers
protocol: strict
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    tools:
      - name: ship
        description: Ships a parcel.
        inputSchema: { type: object, properties: { parcel: { type: string }, zone: { type: string, x-mcp-header: Zone } } }
model:
  - call: { server: depot, tool: ship, arguments: { parcel: first, zone: north } }
  - call: { server: depot, tool: ship, arguments: { parcel: second } }
  # A client that checks arguments may keep this one back.
  - call: { server: depot, tool: ship, arguments: { parcel: third, zone: null } }
  - say: All done
steps:
  - prompt: ship all three
  - expect_mcp: { server: depot, method: tools/call, params: { arguments: { parcel: first } }, headers: { mcp-param-zone: north } }
    label: given
  - expect_mcp: { server: depot, method: tools/call, params: { arguments: { parcel: second } }, headers: { mcp-param-zone: { $absent: true } } }
    label: missing
  - expect_mcp: { server: depot, method: tools/call, params: { arguments: { parcel: third } }, headers: { mcp-param-zone: { $absent: false } }, absent: true }
    label: null_value
