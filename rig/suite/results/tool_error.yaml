description: The text of a result with isError reaches the model.
kind: requirement
spec: 2025-11-25 server/tools
servers:
  odd: { preset: odd-results, only: is_error }
model:
  - call: { server: odd, tool: is_error }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: error-marker }
