description: On the Anthropic Messages API, every odd schema and name is accepted, and results come back.
clients: [reference]
settings: { model: { api: anthropic } }
strict: true
servers:
  odd: { preset: odd-schemas }
  names: { preset: odd-names }
  results: { preset: odd-results, only: is_error }
model:
  - call: { server: odd, tool: plain, arguments: { text: hi } }
  - call: { server: results, tool: is_error }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model:
      request: { model: fake-model, tools: { $contains: { name: odd__plain, input_schema: { type: object } } } }
  - expect_model: { tool_result: 'plain got {"text":"hi"}' }
  - expect_model: { tool_result: { text: error-marker, is_error: true } }
  - expect_text: All done
