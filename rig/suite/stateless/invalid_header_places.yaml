description: Tools with an x-mcp-header under items, anyOf or a $ref are left out, and a valid one beside them works.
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
      - name: in_items
        description: Marks the members of a list.
        inputSchema: { type: object, properties: { a: { type: array, items: { type: string, x-mcp-header: Zone } } } }
      - name: in_union
        description: Marks one of two choices.
        inputSchema: { type: object, properties: { a: { anyOf: [{ type: string, x-mcp-header: Zone }, { type: integer }] } } }
      - name: in_reference
        description: Marks a definition.
        inputSchema: { type: object, properties: { a: { $ref: "#/$defs/zone" } }, $defs: { zone: { type: string, x-mcp-header: Zone } } }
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
  - expect_model: { omits: { server: depot, tool: in_items } }
    label: in_items
  - expect_model: { omits: { server: depot, tool: in_union } }
    label: in_union
  - expect_model: { omits: { server: depot, tool: in_reference } }
    label: in_reference
