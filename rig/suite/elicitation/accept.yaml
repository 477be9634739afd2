description: >-
  A form that a server asks for in mid-call is shown, and the user's answer goes back. The transport is
  streamable HTTP.
kind: requirement
spec: 2025-11-25 client/elicitation
requires: [elicitation]
servers:
  desk:
    transport: http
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
  - say: All done
steps:
  - prompt: sign the book
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
  - expect_screen: { text: Who is asking, wait: 15s }
  - do: { action: accept_form, text: Ada }
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: accept, content: { name: Ada } }, wait: 15s }
  - expect_model: { tool_result: the answer was accept }
