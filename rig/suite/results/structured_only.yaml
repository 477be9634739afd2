description: A result with structuredContent and no text reaches the model.
kind: tolerance
servers:
  odd: { preset: odd-results, only: structured_only }
model:
  - call: { server: odd, tool: structured_only }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: structured-marker }
    label: structured_content
