description: Tools with an x-mcp-header on an object, an array, a null or a number are left out, and a valid one beside them works.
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
      - { name: on_object, description: Marks a map., inputSchema: { type: object, properties: { a: { type: object, x-mcp-header: Zone } } } }
      - { name: on_array, description: Marks a list., inputSchema: { type: object, properties: { a: { type: array, items: { type: string }, x-mcp-header: Zone } } } }
      - { name: on_null, description: Marks nothing at all., inputSchema: { type: object, properties: { a: { type: "null", x-mcp-header: Zone } } } }
      - { name: on_number, description: Marks a fraction., inputSchema: { type: object, properties: { a: { type: number, x-mcp-header: Zone } } } }
      - name: ship
        description: Ships a parcel.
        inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { zone: north } }
  - say: All done
steps:
  - prompt: ship it
  - expect_model: { tool_result: on its way }
    label: valid_one_works
  - expect_model: { omits: { server: depot, tool: on_object } }
    label: on_object
  - expect_model: { omits: { server: depot, tool: on_array } }
    label: on_array
  - expect_model: { omits: { server: depot, tool: on_null } }
    label: on_null
  - expect_model: { omits: { server: depot, tool: on_number } }
    label: on_number
