description: A plain value that looks like an encoded one is encoded too, so that the server does not decode it into another.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#value-encoding
protocol: strict
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    tools:
      - name: ship
        description: Ships a parcel.
        inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { zone: "=?base64?bm9ydGg=?=" } }
  - say: All done
steps:
  - prompt: ship it
  - expect_mcp: { server: depot, method: tools/call, headers: { mcp-param-zone: "=?base64?PT9iYXNlNjQ/Ym05eWRHZz0/PQ==?=" } }
    label: encoded
  - expect_model: { tool_result: on its way }
    label: result_arrives
