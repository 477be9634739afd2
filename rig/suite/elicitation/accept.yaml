description: >-
  A form that a server asks for in mid-call is shown, and the user's answer goes back, with nothing else. The
  transport is streamable HTTP.
kind: requirement
level: { 2025-06-18: should, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#elicitation-requests
protocol: strict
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
    label: prompted
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
    label: asked
  - expect_screen: { text: Who is asking, wait: 15s }
    label: shown
  - do: { action: accept_form, text: Ada }
    label: entered
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: accept, content: { $equals: { name: Ada } } }, wait: 15s }
    label: answer
  - expect_model: { tool_result: the answer was accept }
    label: result_arrives
  - expect_mcp: { server: desk, method: tools/call, count: 1 }
    label: called_once
