description: A result with structuredContent and no text reaches the model, keys and values.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#structured-content
protocol: strict
servers:
  odd: { preset: odd-results, only: structured_only }
model:
  - call: { server: odd, tool: structured_only }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: structured-marker }
    label: structured_content
  - expect_model: { tool_result: { regex: 'value\W+structured-marker' } }
    label: key_kept
