description: >-
  Two calls of one tool in one reply both reach the server, and each gets its own result, although the first takes
  longer.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#calling-tools
protocol: strict
servers:
  notes:
    preset: echo
    faults:
      - { method: tools/call, nth: 1, delay: 500ms }
model:
  - calls:
      - { server: notes, tool: echo, arguments: { text: apples } }
      - { server: notes, tool: echo, arguments: { text: pears } }
  - say: All done
steps:
  - prompt: echo both
  - expect_model: { tool_result: { call: 1, text: apples, without: pears } }
    label: first_paired
  - expect_model: { tool_result: { call: 2, text: pears, without: apples } }
    label: second_paired
  - expect_mcp: { server: notes, method: tools/call, count: 2 }
    label: called_once_each
