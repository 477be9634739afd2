description: A tool keeps its description and schema, and its arguments reach the server unchanged.
kind: requirement
spec: 2025-11-25 server/tools
tags: [smoke]
servers:
  calc:
    tools:
      - name: add
        description: Adds up.
        inputSchema: { type: object, properties: { terms: { type: array, items: { type: number } } }, required: [terms] }
        result: sum is 5
steps:
  - initialize
  - list_tools
  - expect_reply:
      tools:
        - server: calc
          tool: add
          matches:
            description: { $contains: Adds up. }
            inputSchema: { properties: { terms: { type: array, items: { type: number } } }, required: [terms] }
  - call_tool: { server: calc, tool: add, arguments: { terms: [2, 2.5, 0.5] } }
  - expect_reply: sum is 5
  - expect_mcp: { server: calc, method: tools/call, params: { name: add, arguments: { $equals: { terms: [2, 2.5, 0.5] } } } }
