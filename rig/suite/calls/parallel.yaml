description: >-
  Two calls in one reply each reach their server once with their arguments, and each result answers its own call.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#calling-tools
protocol: strict
servers:
  left: { preset: echo }
  right: { preset: odd-schemas, only: plain }
model:
  - calls:
      - { server: left, tool: echo, arguments: { text: "größe \"7\"\n日本" } }
      - { server: right, tool: plain, arguments: { text: second } }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { tool_result: { call: 1, text: 日本 } }
    label: results_paired
  - expect_model: { tool_result: { call: 2, text: plain got } }
    label: second_paired
  - expect_mcp: { server: left, method: tools/call, params: { arguments: { $equals: { text: "größe \"7\"\n日本" } } }, wait: 1s }
    label: arguments_kept
  - expect_mcp: { server: right, method: tools/call, params: { arguments: { $equals: { text: second } } }, wait: 1s }
    label: second_arguments_kept
  - expect_mcp: { method: tools/call, count: 0 }
    label: no_other_call
