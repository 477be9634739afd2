description: >-
  When a call is refused because its tool has gained an x-mcp-header, the client lists the tools and repeats it with the
  header.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/streamable-http#client-behavior
protocol: strict
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    list_changed: false
    tools: [{ name: ship, description: Ships a parcel., inputSchema: { type: object, properties: { zone: { type: string } } } }]
    faults: [{ method: tools/list, patch: { ttlMs: 3600000 } }]
model:
  - { call: { server: depot, tool: ship, arguments: { zone: north } }, hold: true }
  - say: All done
steps:
  - prompt: ship it
  - server:
      name: depot
      set_tools:
        - name: ship
          description: Ships a parcel.
          inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
          result: on its way
  - release_model
  - expect_model: { tool_result: on its way }
    label: repeated
  - expect_mcp: { server: depot, method: tools/call, params: { arguments: { zone: north } }, headers: { mcp-param-zone: north }, count: 1 }
    label: called_once
