description: A call that the user denies never reaches the server.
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
  - { say: Then I will not, optional: true }
steps:
  - prompt: add them please
  - do: deny
  - expect_mcp: { server: calc, method: tools/call, count: 0 }
  - do: quit
  - expect_exit: 0
