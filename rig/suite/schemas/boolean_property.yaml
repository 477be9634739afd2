description: A property whose schema is true costs at most its own tool.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
strict: true
servers:
  odd:
    preset: odd-schemas
    only: [true_property, plain]
    tools: [{ name: later, description: Comes last in the list., result: hello from the end }]
model:
  - call: { server: odd, tool: plain }
  - call: { server: odd, tool: later }
  - say: All done
steps:
  - prompt: use the plain one
  - expect_model: { user_text: use the plain one, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: plain got, wait: 20s }
    label: earlier_tool_works
  - expect_model: { tool_result: hello from the end, wait: 20s }
    label: later_tool_works
