description: >-
  A tool whose schema refers to itself is offered with its fields, and a call's nested arguments reach the server
  whole.
kind: tolerance
level: none
spec: 2025-11-25 basic#json-schema-usage
protocol: strict
tags: [smoke]
strict: true
servers:
  tree: { preset: cyclic-schema }
model:
  - call: { server: tree, tool: tool_with_cyclic_schema, arguments: { data: [{ child: { child: {} } }] } }
  - say: All done
steps:
  - prompt: plant a tree
  - expect_model: { user_text: plant a tree, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_mcp: { server: tree, method: tools/call, params: { arguments: { $equals: { data: [{ child: { child: {} } }] } } }, wait: 20s }
    label: arguments_kept
  - expect_model: { tool_result: called tool_with_cyclic_schema }
    label: result_arrives
  - expect_model: { offers: { server: tree, tool: tool_with_cyclic_schema, schema: { properties: { data: { $regex: '^(child|\$ref)$' } } } } }
    label: fields_offered
