description: >-
  A schema of nothing but the type object, which the specification allows for a tool without parameters,
  works.
kind: requirement
spec: 2025-11-25 server/tools
strict: true
servers:
  odd: { preset: odd-schemas, only: [no_properties] }
model:
  - call: { server: odd, tool: no_properties, arguments: {} }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
  - expect_model: { tool_result: no_properties got, wait: 20s }
    label: called
