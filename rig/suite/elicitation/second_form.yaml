description: A second form in the same call, which names its mode, is shown too. Each gets its own answer.
kind: requirement
level: { 2025-06-18: should, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#form-mode-elicitation-requests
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
          - hold: true
          - request:
              method: elicitation/create
              params:
                mode: form
                message: Who came with you?
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: "{{answers.0.content.name}} came with {{answers.1.content.name}}"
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
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { content: { name: Ada } }, wait: 15s }
    label: answer
  - server: { name: desk, release: true }
  - expect_screen: { text: Who came with you, wait: 15s }
    label: second_shown
  - do: { action: accept_form, text: Grace }
    label: second_entered
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { content: { $equals: { name: Grace } } }, wait: 15s }
    label: second_answer
  - expect_model: { tool_result: Ada came with Grace }
    label: result_arrives
