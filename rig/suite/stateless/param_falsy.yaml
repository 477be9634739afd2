description: False, zero and the empty string are values, and so get their Mcp-Param headers.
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
        inputSchema:
          type: object
          properties:
            wing: { type: string, x-mcp-header: Wing }
            floor: { type: integer, x-mcp-header: Floor }
            urgent: { type: boolean, x-mcp-header: Urgent }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { wing: "", floor: 0, urgent: false } }
  - say: All done
steps:
  - prompt: ship it
  - expect_mcp:
      server: depot
      method: tools/call
      headers: { mcp-param-wing: { $regex: '^(=\?base64\?\?=)?$' }, mcp-param-floor: "0", mcp-param-urgent: "false" }
    label: mirrored
  - expect_model: { tool_result: on its way }
    label: result_arrives
