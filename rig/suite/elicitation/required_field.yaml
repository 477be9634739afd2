description: A form whose required field is left empty is not sent as accepted.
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
                requestedSchema: { type: object, properties: { name: { type: string, minLength: 1 } }, required: [name] }
        result: the answer was {{answer.action}}
model:
  - call: { server: desk, tool: sign }
  - { say: All done, optional: true }
steps:
  - prompt: sign the book
    label: prompted
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
    label: asked
  - expect_screen: { text: Who is asking, wait: 15s }
    label: shown
  - do: { action: try_form, text: "" }
    label: entered
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: { $regex: "^(cancel|decline)$" } }, wait: 15s }
    label: held_back
