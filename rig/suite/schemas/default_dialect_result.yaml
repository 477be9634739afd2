description: >-
  A result that is valid in JSON Schema 2020-12, but not in draft 7, is accepted from a tool whose outputSchema names
  no dialect.
kind: requirement
level: { 2025-11-25: must }
spec: 2025-11-25 basic#implementation-requirements
protocol: strict
servers:
  shop:
    tools:
      - name: stock
        description: Tells what is in stock.
        outputSchema:
          type: object
          properties:
            # Draft 7 does not know `prefixItems`, so it wants every member to be a number.
            line: { type: array, prefixItems: [{ type: string }], items: { type: number } }
        result:
          content: [{ type: text, text: '{"line": ["nails", 4071]}' }]
          structuredContent: { line: [nails, 4071] }
model:
  - call: { server: shop, tool: stock }
  - say: All done
steps:
  - prompt: look at the stock
  - expect_model: { tool_result: { regex: 'nails\W+4071' } }
    label: result_accepted
