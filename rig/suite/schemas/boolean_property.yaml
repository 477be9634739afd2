description: A property whose schema is true costs at most its own tool.
kind: tolerance
strict: true
servers:
  odd: { preset: odd-schemas, only: [true_property, plain] }
model:
  - call: { server: odd, tool: plain }
  - say: All done
steps:
  - prompt: use the plain one
  - expect_model: { user_text: use the plain one, wait: 3s } # unless the provider refuses it
  - expect_model: { tool_result: plain got, wait: 20s }
