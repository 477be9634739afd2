description: >-
  What schema generators write works on the first call, be it a declared dialect or a closed object that
  requires nothing.
kind: requirement
spec: 2025-11-25 basic
strict: true
servers:
  odd: { preset: odd-schemas, only: [dialect_2020_12, dialect_draft_07, closed_without_required] }
model:
  - call: { server: odd, tool: dialect_2020_12, arguments: { value: x } }
  - call: { server: odd, tool: dialect_draft_07, arguments: { value: x } }
  - call: { server: odd, tool: closed_without_required, arguments: { value: x } }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
  - expect_model: { tool_result: dialect_2020_12 got, wait: 20s }
  - expect_model: { tool_result: dialect_draft_07 got, wait: 20s }
  - expect_model: { tool_result: closed_without_required got, wait: 20s }
