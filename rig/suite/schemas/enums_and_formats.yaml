description: >-
  Enums of numbers or with an empty string, and the formats uri and int64, block no call. The server still
  gets a number.
kind: requirement
spec: 2025-11-25 basic
strict: true
servers:
  odd: { preset: odd-schemas, only: [numeric_enum, empty_enum_member, format_uri, format_int64] }
model:
  - call: { server: odd, tool: numeric_enum, arguments: { value: 2 } }
  - call: { server: odd, tool: empty_enum_member, arguments: { value: a } }
  - call: { server: odd, tool: format_uri, arguments: { value: "test://note" } }
  - call: { server: odd, tool: format_int64, arguments: { value: "12" } }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
  - expect_model: { tool_result: numeric_enum got, wait: 20s }
  - expect_model: { tool_result: empty_enum_member got, wait: 20s }
  - expect_model: { tool_result: format_uri got, wait: 20s }
  - expect_model: { tool_result: format_int64 got, wait: 20s }
  - expect_mcp: { server: odd, method: tools/call, params: { name: numeric_enum, arguments: { value: 2 } } }
