description: Recorded with mcp-rig try.
clients: [reference]
terminal: { cols: 120, rows: 40 }
servers:
  calc:
    tools:
      - name: add
        description: Adds two numbers.
        inputSchema: { type: object, properties: { a: { type: number }, b: { type: number } } }
        result: The sum is 5
model:
  - call: { server: calc, tool: add, arguments: { a: 2, b: 3 } }
  - say: Finished adding
steps:
  - prompt: go on
  - expect_mcp: { server: calc, method: tools/call, params: { name: add, arguments: { a: 2, b: 3 } } }
  - expect_model: { tool_result: The sum is 5 }
  - expect_text: Finished adding
  - expect_idle
