description: A marked property inside an object is mirrored from its own path, not from an argument of the same name.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#schema-extension
protocol: strict
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    tools:
      - name: ship
        description: Ships a parcel.
        inputSchema:
          type: object
          properties:
            zone: { type: string }
            target: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { zone: south, target: { zone: north } } }
  - say: All done
steps:
  - prompt: ship it
  - expect_mcp: { server: depot, method: tools/call, headers: { mcp-param-zone: north } }
    label: mirrored
  - expect_model: { tool_result: on its way }
    label: result_arrives
