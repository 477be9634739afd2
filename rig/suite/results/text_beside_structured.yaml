description: When a result's text and structuredContent differ, the model gets both. Some clients choose one.
kind: disputed
servers:
  odd: { preset: odd-results, only: structured_and_text }
model:
  - call: { server: odd, tool: structured_and_text }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: text-marker }
  - expect_model: { tool_result: structured-marker }
