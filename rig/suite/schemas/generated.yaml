description: >-
  What schema generators write, be it a declared dialect or a closed object that requires nothing, is offered with its
  property and works on the first call.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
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
    label: request_accepted
  - expect_model: { tool_result: dialect_2020_12 got, wait: 20s }
    label: draft_2020_called
  - expect_model: { tool_result: dialect_draft_07 got, wait: 20s }
    label: draft_7_called
  - expect_model: { tool_result: closed_without_required got, wait: 20s }
    label: closed_called
  - expect_mcp: { server: odd, method: tools/call, params: { name: dialect_2020_12, arguments: { $equals: { value: x } } }, wait: 1s }
    label: draft_2020_argument_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: dialect_draft_07, arguments: { $equals: { value: x } } }, wait: 1s }
    label: draft_7_argument_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: closed_without_required, arguments: { $equals: { value: x } } }, wait: 1s }
    label: optional_argument_kept
  - expect_model: { offers: { server: odd, tool: dialect_2020_12, schema: { properties: { value: { $absent: false } } } } }
    label: draft_2020_offered
  - expect_model: { offers: { server: odd, tool: dialect_draft_07, schema: { properties: { value: { $absent: false } } } } }
    label: draft_7_offered
  - expect_model: { offers: { server: odd, tool: closed_without_required, schema: { properties: { value: { $absent: false } } } } }
    label: optional_property_offered
