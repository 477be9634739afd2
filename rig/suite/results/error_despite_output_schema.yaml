description: >-
  The text of a result with isError reaches the model, although the tool has an outputSchema and the result no
  structuredContent.
kind: requirement
level: { 2025-11-25: should }
spec: 2025-11-25 server/tools#error-handling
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
        result: { isError: true, content: [{ type: text, text: name a town first }] }
model:
  - call: { server: weather, tool: forecast }
  - say: All done
steps:
  - prompt: how is today
  - expect_model: { tool_result: name a town first }
    label: error_text
