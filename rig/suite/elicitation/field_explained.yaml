description: >-
  A form shows its field's title and description at once. How to make clear what is asked is the client's choice.
kind: disputed
level: none
spec: 2025-11-25 client/elicitation#requested-schema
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
                requestedSchema: { type: object, properties: { name: { type: string, title: Visitor, description: As in the passport } }, required: [name] }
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
  - expect_screen: { text: Visitor, wait: 5s }
    label: title
  - expect_screen: { text: As in the passport, wait: 5s }
    label: description
