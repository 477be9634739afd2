description: An array without items and a tuple are put in a form that the provider accepts.
kind: tolerance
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
