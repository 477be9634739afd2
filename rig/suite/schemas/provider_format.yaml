description: >-
  An ordinary schema reaches the model with its descriptions, types and required properties, in a form that the
  client's own provider accepts.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool
protocol: strict
tags: [smoke]
strict: true
servers:
  calc:
    tools:
      - name: add
        description: Adds two numbers.
        inputSchema:
          type: object
          properties: { a: { type: number, description: The first. }, b: { type: number } }
          required: [a]
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { user_text: greet me, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model:
      offers:
        server: calc
        tool: add
        description: Adds two numbers.
        schema: { properties: { a: { description: The first. }, b: {} }, required: { $contains: a } }
    label: described
  - expect_model: { offers: { server: calc, tool: add, schema: { properties: { a: { $regex: (?i)^number$ }, b: { $regex: (?i)^number$ } } } } }
    label: types_kept
  # One provider's strict mode wants every property required, and an optional one to allow null.
  - expect_model:
      offers:
        server: calc
        tool: add
        schema: { $not: { required: { $contains: b }, properties: { b: { type: number } } } }
    label: optional_kept
