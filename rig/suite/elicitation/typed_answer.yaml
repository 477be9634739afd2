description: What the user enters in an integer field goes back as a number.
kind: requirement
level: should
spec: 2025-11-25 client/elicitation#form-mode-security
protocol: strict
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
                requestedSchema: { type: object, properties: { name: { type: integer } }, required: [name] }
        result: the answer was {{answer.action}}
model:
  - call: { server: desk, tool: sign }
  - say: All done
steps:
  - prompt: sign the book
    label: prompted
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
    label: asked
  - expect_screen: { text: Who is asking, wait: 15s }
    label: shown
  - do: { action: accept_form, text: "42" }
    label: entered
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: accept, content: { $equals: { name: 42 } } }, wait: 15s }
    label: answer
