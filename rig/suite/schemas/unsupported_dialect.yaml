description: >-
  A tool whose schemas are in an unknown dialect may be refused, but a call of it gets an answer, and the chat and the
  other server go on.
kind: tolerance
level: none
spec: 2025-11-25 basic#implementation-requirements
protocol: strict
servers:
  exotic:
    tools:
      - name: measure
        description: Measures a thing.
        inputSchema: { $schema: "urn:example:dialect:2031", type: object, properties: { thing: { type: string } } }
        outputSchema: { $schema: "urn:example:dialect:2031", type: object, properties: { metres: { type: number } } }
        result: { content: [{ type: text, text: '{"metres": 3}' }], structuredContent: { metres: 3 } }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: exotic, tool: measure, arguments: { thing: rope }, force: true }
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { tool_result: { call: 1, regex: \w } }
    label: call_answered
  - expect_model: { tool_result: hello from healthy }
    label: other_server_works
  - expect_mcp: { server: exotic, sent: { result: { tools: [{ name: measure }] } }, wait: 1s }
    label: listed
  - expect_text: All done
    label: answer_shown
