description: A real server stands in a fixture's place, recorded and with a fault laid over it.
servers:
  everything:
    command: [node, ./node_modules/@modelcontextprotocol/server-everything/dist/index.js]
    faults:
      - { method: tools/call, nth: 1, error: { code: -32603, message: not this time } }
model:
  - call: { server: everything, tool: get-sum, arguments: { a: 2, b: 3 } }
  - call: { server: everything, tool: get-sum, arguments: { a: 20, b: 3 } }
  - say: Finished adding
steps:
  - prompt: add them please
  - expect_model: { tool_result: not this time }
  - expect_mcp: { server: everything, method: tools/call, params: { arguments: { a: 20 } } }
  - expect_model: { tool_result: The sum of 20 and 3 is 23 }
  - expect_text: Finished adding
