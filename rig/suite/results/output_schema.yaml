description: >-
  A structured result that fits the tool's outputSchema reaches the model. Of one with a wrong type, the model is told
  that it is faulty.
kind: requirement
level: { 2025-06-18: should }
spec: 2025-11-25 server/tools#output-schema
protocol: strict
servers:
  weather:
    tools:
      - name: forecast
        description: Tells the weather.
        outputSchema:
          type: object
          properties: { sky: { type: string }, degrees: { type: number } }
          required: [sky, degrees]
        results:
          - content: [{ type: text, text: '{"sky": "overcast", "degrees": 17}' }]
            structuredContent: { sky: overcast, degrees: 17 }
          - content: [{ type: text, text: '{"sky": "clear", "degrees": "mild"}' }]
            structuredContent: { sky: clear, degrees: mild }
model:
  - call: { server: weather, tool: forecast }
  - say: First answer
  - call: { server: weather, tool: forecast }
  - say: All done
steps:
  - prompt: how is today
  - expect_model: { tool_result: overcast }
    label: valid_accepted
  - prompt: how is tomorrow
  - expect_mcp: { server: weather, sent: { result: { structuredContent: { degrees: mild } } } }
    label: invalid_fetched
  # A client may withhold the result, or pass it on with a warning.
  - expect_model: { tool_result: { call: 2, regex: '\berror\b|fail|valid|schema|match|conform|expected|malformed' } }
    label: invalid_noticed
