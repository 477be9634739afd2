description: The structured part of a result with isError reaches the model.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#structured-content
protocol: strict
servers:
  loans:
    tools:
      - name: borrow
        description: Borrows a book.
        result:
          isError: true
          content: [{ type: text, text: the loan was refused }]
          structuredContent: { cause: card-ran-out, desk: 4071 }
model:
  - call: { server: loans, tool: borrow }
  - say: All done
steps:
  - prompt: take one out
  - expect_model: { tool_result: { text: card-ran-out, regex: 'desk\W+4071' } }
    label: detail_arrives
