description: When a result's text and structuredContent differ, the model gets both. Some clients choose one.
kind: disputed
level: none
spec: 2025-11-25 server/tools#structured-content
servers:
  odd: { preset: odd-results, only: structured_and_text }
model:
  - call: { server: odd, tool: structured_and_text }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: text-marker }
    label: text_arrives
  - expect_model: { tool_result: structured-marker }
    label: structure_arrives
