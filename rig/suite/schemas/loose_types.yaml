description: >-
  Properties with a list of types, an integer, no type or a map of strings are all offered, and their values reach the
  server unchanged.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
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
    label: request_accepted
  - expect_model: { tool_result: type_array got, wait: 20s }
    label: type_list_called
  - expect_model: { tool_result: integer_type got, wait: 20s }
    label: integer_called
  - expect_model: { tool_result: missing_type got, wait: 20s }
    label: untyped_called
  - expect_model: { tool_result: additional_properties_schema got, wait: 20s }
    label: map_called
  - expect_mcp: { server: odd, method: tools/call, params: { name: type_array, arguments: { $equals: { value: x } } }, wait: 1s }
    label: type_list_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: integer_type, arguments: { $equals: { value: 3 } } }, wait: 1s }
    label: integer_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: missing_type, arguments: { $equals: { value: x } } }, wait: 1s }
    label: untyped_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: additional_properties_schema, arguments: { $equals: { value: { k: v } } } }, wait: 1s }
    label: map_kept
  - expect_model: { offers: { server: odd, tool: type_array, schema: { properties: { value: { $regex: (?i)^string$ } } } } }
    label: type_list_offered
  - expect_model: { offers: { server: odd, tool: integer_type, schema: { properties: { value: { $absent: false } } } } }
    label: integer_offered
  - expect_model: { offers: { server: odd, tool: missing_type, schema: { properties: { value: { $absent: false } } } } }
    label: untyped_offered
  - expect_model: { offers: { server: odd, tool: additional_properties_schema, schema: { properties: { value: { $absent: false } } } } }
    label: map_offered
