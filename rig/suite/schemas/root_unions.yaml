description: >-
  Tools with anyOf, oneOf or allOf at the root are rewritten or left out, and the server's other tool works.
kind: tolerance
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
