description: >-
  Arguments that are valid in JSON Schema 2020-12, but not in draft 7, reach a tool whose schema names no dialect.
kind: requirement
level: { 2025-11-25: must }
spec: 2025-11-25 basic#implementation-requirements
protocol: strict
servers:
  shop:
    tools:
      - name: order
        description: Orders an item.
        inputSchema:
          type: object
          properties:
            # Draft 7 does not know `prefixItems`, so it wants every member to be a number.
            line: { type: array, prefixItems: [{ type: string }], items: { type: number } }
        result: the order is placed
model:
  - call: { server: shop, tool: order, arguments: { line: [nails, 40] } }
  - say: All done
steps:
  - prompt: order some
  - expect_model: { tool_result: the order is placed }
    label: arguments_accepted
  - expect_mcp: { server: shop, method: tools/call, params: { name: order, arguments: { $equals: { line: [nails, 40] } } }, wait: 1s }
    label: arguments_kept
