description: The text of a result with isError reaches the model, also where it comes in two blocks.
kind: requirement
level: { 2025-11-25: should }
spec: 2025-11-25 server/tools#error-handling
protocol: strict
servers:
  odd:
    preset: odd-results
    only: is_error
    tools:
      - name: book
        description: Books a table.
        result: { isError: true, content: [{ type: text, text: the day is full }, { type: text, text: try a Tuesday }] }
model:
  - call: { server: odd, tool: is_error }
  - call: { server: odd, tool: book }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: error-marker }
    label: error_text
  - expect_model: { tool_result: { call: 2, regex: '(?s)the day is full.*try a Tuesday' } }
    label: whole_error
