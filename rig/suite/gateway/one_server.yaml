description: A tool keeps its description and schema, and its arguments reach the server unchanged.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool
protocol: strict
tags: [smoke]
servers:
  calc:
    tools:
      - name: add
        description: Adds up.
        inputSchema: &schema
          type: object
          properties:
            terms: { type: array, items: { type: number }, minItems: 1 }
            unit: { type: [string, "null"] }
            round: { type: boolean }
          required: [terms]
          additionalProperties: false
        result: sum is 5
    resources: []
    prompts: []
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply:
      tools: [{ server: calc, tool: add, matches: { description: { $contains: Adds up. }, inputSchema: *schema } }]
    label: definition_kept
  - call_tool: { server: calc, tool: add, arguments: &arguments { terms: [2.5, 0, 2, 0.5], unit: null, round: false } }
    label: answered
  - expect_reply: sum is 5
    label: works
  - expect_mcp: { server: calc, method: tools/call, params: { name: add, arguments: { $equals: *arguments } } }
    label: arguments_kept
