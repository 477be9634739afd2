description: Values that are not ASCII, have a line break, or begin or end with a space are mirrored as Base64 of their UTF-8.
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
        inputSchema:
          type: object
          properties:
            city: { type: string, x-mcp-header: City }
            street: { type: string, x-mcp-header: Street }
            before: { type: string, x-mcp-header: Before }
            behind: { type: string, x-mcp-header: Behind }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { city: "Köln 東京?", street: "one\r\ntwo", before: " left", behind: "right " } }
  - say: All done
steps:
  - prompt: ship it
  - expect_mcp:
      server: depot
      method: tools/call
      headers:
        mcp-param-city: "=?base64?S8O2bG4g5p2x5LqsPw==?="
        mcp-param-street: "=?base64?b25lDQp0d28=?="
        mcp-param-before: "=?base64?IGxlZnQ=?="
        mcp-param-behind: "=?base64?cmlnaHQg?="
    label: encoded
  - expect_model: { tool_result: on its way }
    label: result_arrives
