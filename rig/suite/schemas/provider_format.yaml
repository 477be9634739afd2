description: An ordinary schema reaches the model whole, in a form that the client's own provider accepts.
kind: requirement
spec: 2025-11-25 server/tools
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
  - expect_model:
      offers:
        server: calc
        tool: add
        description: Adds two numbers.
        schema: { properties: { a: { description: The first. }, b: {} }, required: { $contains: a } }
