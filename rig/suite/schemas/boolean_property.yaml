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
  - expect_model: { refused: false, wait: 3s }
  - expect_model: { tool_result: plain got, wait: 20s }
