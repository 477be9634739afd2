description: A call waits for the user, and goes through once it is approved.
approval: ask
servers:
  calc:
    tools:
      - name: add
        description: Adds two numbers.
        inputSchema: { type: object, properties: { a: { type: number }, b: { type: number } } }
        result: { content: [{ type: text, text: sum is 5 }] }
model:
  - call: { server: calc, tool: add, arguments: { a: 2, b: 3 } }
  - say: Finished adding
steps:
  - prompt: add them please
  - do: approve
  - expect_mcp: { server: calc, method: tools/call, params: { name: add, arguments: { a: 2, b: 3 } }, count: 1 }
  - expect_model: { tool_result: sum is 5 }
  - expect_text: Finished adding
  - do: quit
  - expect_exit: 0
