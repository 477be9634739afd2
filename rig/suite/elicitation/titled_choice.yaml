description: A choice that has a title goes back as its value.
kind: requirement
level: { 2025-06-18: none, 2025-11-25: should }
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
                requestedSchema:
                  type: object
                  properties:
                    wing: { type: string, oneOf: [{ const: e, title: East wing }, { const: w, title: West wing }], default: e }
                  required: [wing]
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
  - do: accept_defaults
    label: accepted
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: accept, content: { $equals: { wing: e } } }, wait: 15s }
    label: answer
