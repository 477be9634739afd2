description: Two servers ask one after the other, and each form is shown with the name of its own server.
kind: requirement
level: { 2025-06-18: should, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#user-interaction-model
protocol: strict
requires: [elicitation]
servers:
  annex:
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
  porter:
    tools:
      - name: lend
        description: Lends a key.
        steps:
          - request:
              method: elicitation/create
              params:
                message: Who takes the key?
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: the answer was {{answer.action}}
model:
  - call: { server: annex, tool: sign }
  - say: Signed
  - call: { server: porter, tool: lend }
  - say: All done
steps:
  - prompt: sign the book
    label: prompted
  - expect_screen: { regex: 'annex(.*\n){0,5}.*Who is asking|Who is asking(.*\n){0,5}.*annex', wait: 15s }
    label: first_named
  - do: { action: accept_form, text: Ada }
    label: entered
  - prompt: borrow a key
    label: prompted_again
  - expect_screen: { regex: 'porter(.*\n){0,5}.*Who takes the key|Who takes the key(.*\n){0,5}.*porter', wait: 15s }
    label: second_named
  - do: { action: accept_form, text: Grace }
    label: second_entered
  - expect_mcp: { server: porter, response_to: elicitation/create, result: { content: { name: Grace } }, wait: 15s }
    label: answer
