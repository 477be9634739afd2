description: >-
  Enums of numbers or with an empty string, and the formats uri and int64, block no call. The server gets each value
  in its own type.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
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
    label: request_accepted
  - expect_model: { tool_result: numeric_enum got, wait: 20s }
    label: numeric_enum_called
  - expect_model: { tool_result: empty_enum_member got, wait: 20s }
    label: empty_member_called
  - expect_model: { tool_result: format_uri got, wait: 20s }
    label: uri_called
  - expect_model: { tool_result: format_int64 got, wait: 20s }
    label: int64_called
  - expect_mcp: { server: odd, method: tools/call, params: { name: numeric_enum, arguments: { $equals: { value: 2 } } }, wait: 1s }
    label: number_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: empty_enum_member, arguments: { $equals: { value: a } } }, wait: 1s }
    label: member_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: format_uri, arguments: { $equals: { value: "test://note" } } }, wait: 1s }
    label: uri_kept
  - expect_mcp: { server: odd, method: tools/call, params: { name: format_int64, arguments: { $equals: { value: "12" } } }, wait: 1s }
    label: digits_kept
