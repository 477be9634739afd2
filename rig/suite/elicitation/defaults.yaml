description: A form that is accepted as it stands sends the default of each field, also if that is 0 or false.
kind: requirement
level: { 2025-06-18: none, 2025-11-25: should }
spec: 2025-11-25 client/elicitation#requested-schema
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
                    guest: { type: string, default: Ada }
                    children: { type: integer, default: 0 }
                    hours: { type: number, default: 2.5 }
                    wing: { type: string, enum: [east, west], default: west }
                    smoker: { type: boolean, default: false }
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
  - expect_mcp:
      server: desk
      response_to: elicitation/create
      result: { action: accept, content: { $equals: { guest: Ada, children: 0, hours: 2.5, wing: west, smoker: false } } }
      wait: 15s
    label: answer
