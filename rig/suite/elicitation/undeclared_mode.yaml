description: A request in a mode that the client has not declared gets the error -32602.
kind: requirement
level: { 2025-06-18: none, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#error-handling
protocol: strict
requires: [elicitation]
servers:
  desk:
    tools:
      - name: sign
        description: Signs the guest book.
        steps:
          - request: { method: elicitation/create, params: { mode: voice, message: Say your name } }
        result: the book stays shut
model:
  - call: { server: desk, tool: sign }
  - { say: All done, optional: true }
steps:
  - prompt: sign the book
    label: prompted
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
    label: asked
  - expect_mcp: { server: desk, response_to: elicitation/create, error: { code: -32602 }, wait: 15s }
    label: invalid_params
