description: >-
  A string, an integer and a boolean that are marked with x-mcp-header come as Mcp-Param headers and in the body, and
  another argument only in the body.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#custom-headers-from-tool-parameters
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
            carrier: { type: string, x-mcp-header: Method }
            floor: { type: integer, x-mcp-header: Floor }
            urgent: { type: boolean, x-mcp-header: Is-Urgent }
            note: { type: string }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { carrier: Night-Train, floor: -3, urgent: true, note: fragile } }
  - say: All done
steps:
  - prompt: ship it
  - expect_mcp:
      server: depot
      method: tools/call
      params: { arguments: { $equals: { carrier: Night-Train, floor: -3, urgent: true, note: fragile } } }
      headers: { mcp-param-method: Night-Train, mcp-param-floor: "-3", mcp-param-is-urgent: "true", mcp-param-note: { $absent: true } }
    label: mirrored
  - expect_model: { tool_result: on its way }
    label: result_arrives
