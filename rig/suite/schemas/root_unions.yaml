description: >-
  Tools with anyOf, oneOf or allOf at the root do not make the provider refuse a turn in which the server's other tool
  is used.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
strict: true
servers:
  odd: { preset: odd-schemas, only: [root_any_of, root_one_of, root_all_of, plain] }
model:
  - call: { server: odd, tool: plain }
  - say: All done
steps:
  - prompt: use the plain one
  - expect_model: { user_text: use the plain one, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: plain got, wait: 20s }
    label: plain_called
  - expect_text: All done
    label: answer_shown
