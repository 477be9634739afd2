description: The user can dismiss a form without a choice. The server is told `cancel`, not `decline`.
kind: requirement
level: { 2025-06-18: should, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#user-interaction-model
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
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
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
  - do: cancel_form
    label: dismissed
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: cancel }, wait: 15s }
    label: answer
