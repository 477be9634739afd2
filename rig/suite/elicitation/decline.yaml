description: The user can turn a form down, and the call goes on.
kind: requirement
spec: 2025-11-25 client/elicitation
requires: [elicitation]
servers:
  desk:
    tools:
      - name: sign
        description: Signs the guest book.
        steps:
          - request:
              method: elicitation/create
              params:
                message: Who is asking?
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: the answer was {{answer.action}}
model:
  - call: { server: desk, tool: sign }
  - say: All done
steps:
  - prompt: sign the book
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
  - expect_screen: { text: Who is asking, wait: 15s }
  - do: decline_form
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: { $regex: "^(decline|cancel)$" } }, wait: 15s }
  - expect_model: { tool_result: the answer was }
