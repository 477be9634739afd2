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
  - expect_model: { refused: false, wait: 3s }
  - expect_mcp: { server: tree, method: tools/call, params: { arguments: { data: [{ child: { child: {} } }] } }, wait: 20s }
