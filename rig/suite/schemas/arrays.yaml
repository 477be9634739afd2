description: >-
  An array without items and a tuple are offered in a form that the provider accepts, and their values reach the
  server unchanged.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
strict: true
servers:
  odd: { preset: odd-schemas, only: [array_without_items, prefix_items] }
model:
  - call: { server: odd, tool: array_without_items, arguments: { value: [[x]] } }
  - call: { server: odd, tool: prefix_items, arguments: { value: [x, 1] } }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: array_without_items got, wait: 20s }
    label: called
  - expect_model: { tool_result: prefix_items got, wait: 20s }
    label: tuple_called
  - expect_mcp: { server: odd, method: tools/call, params: { name: array_without_items, arguments: { $equals: { value: [[x]] } } }, wait: 1s }
    label: nested_array_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: prefix_items, arguments: { $equals: { value: [x, 1] } } }, wait: 1s }
    label: tuple_kept
  - expect_model: { offers: { server: odd, tool: array_without_items, schema: { properties: { value: { $regex: (?i)^array$ } } } } }
    label: array_offered
  - expect_model: { offers: { server: odd, tool: prefix_items, schema: { properties: { value: { $regex: (?i)^array$ } } } } }
    label: tuple_offered
