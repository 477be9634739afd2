description: >-
  A reference into $defs reaches the model with its definition, or inlined, and the call's arguments reach the server.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
strict: true
servers:
  odd: { preset: odd-schemas, only: [defs_ref] }
model:
  - call: { server: odd, tool: defs_ref, arguments: { point: { x: 1 } } }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: defs_ref got, wait: 20s }
    label: called
  - expect_model: { offers: { server: odd, tool: defs_ref, schema: { $regex: ^x$ } } }
    label: definition_offered
  - expect_model: { offers: { server: odd, tool: defs_ref, schema: { properties: { point: { $regex: '^(x|\$ref)$' } } } } }
    label: definition_used
  - expect_mcp: { server: odd, method: tools/call, params: { name: defs_ref, arguments: { $equals: { point: { x: 1 } } } }, wait: 1s }
    label: arguments_kept
