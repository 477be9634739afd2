description: A tool whose schema refers to itself can be called with nested arguments.
kind: requirement
spec: 2025-11-25 basic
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
  - expect_mcp: { server: tree, method: tools/call, params: { arguments: { data: [{ child: { child: {} } }] } }, wait: 20s }
