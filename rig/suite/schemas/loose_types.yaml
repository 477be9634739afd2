description: Tools with a list of types, an integer, no type or a map of strings can all be called.
kind: requirement
spec: 2025-11-25 basic
strict: true
servers:
  odd: { preset: odd-schemas, only: [type_array, integer_type, missing_type, additional_properties_schema] }
model:
  - call: { server: odd, tool: type_array, arguments: { value: x } }
  - call: { server: odd, tool: integer_type, arguments: { value: 3 } }
  - call: { server: odd, tool: missing_type, arguments: { value: x } }
  - call: { server: odd, tool: additional_properties_schema, arguments: { value: { k: v } } }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
  - expect_model: { tool_result: type_array got, wait: 20s }
  - expect_model: { tool_result: integer_type got, wait: 20s }
  - expect_model: { tool_result: missing_type got, wait: 20s }
  - expect_model: { tool_result: additional_properties_schema got, wait: 20s }
