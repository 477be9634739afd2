description: >-
  Where the provider takes no recursive or very deep schema, the chat still works. No provider documents such limits
  exactly.
kind: disputed
level: none
spec: 2025-11-25 basic#json-schema-usage
strict: { no_recursion: true, max_schema_depth: 20 }
servers:
  odd: { preset: odd-schemas, only: [recursive_ref, deep_nesting, plain] }
model:
  - call: { server: odd, tool: plain }
  - say: All done
steps:
  - prompt: use the plain one
  - expect_model: { user_text: use the plain one, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: plain got, wait: 20s }
    label: plain_called
