description: A tool whose output schema and structured content are a list, as 2026-07-28 allows, can be used.
kind: tolerance
level: none
spec: 2026-07-28 server/tools#structured-content
protocol: strict
wait: 15s
servers:
  shed:
    revisions: "2026-07-28"
    tools:
      - name: stock
        description: Lists what is in the shed.
        outputSchema: { type: array, items: { type: string } }
        result: { content: [{ type: text, text: '["rakes", "spades"]' }], structuredContent: [rakes, spades] }
model:
  - call: { server: shed, tool: stock }
  - say: All done
steps:
  - prompt: what is in the shed
  - expect_model: { tool_result: { regex: 'rakes\W+spades' } }
    label: delivered
