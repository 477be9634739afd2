description: >-
  A tool whose schema is nothing but the type object, which the specification allows, can be called, and gets no
  arguments.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool
protocol: strict
strict: true
servers:
  odd: { preset: odd-schemas, only: [no_properties] }
model:
  - call: { server: odd, tool: no_properties, arguments: {} }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: no_properties got, wait: 20s }
    label: called
  - expect_model: { tool_result: { regex: 'no_properties got (\{\}|null)' } }
    label: no_arguments
