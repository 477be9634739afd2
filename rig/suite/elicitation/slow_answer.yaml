description: >-
  The time that the user spends on a form does not count towards the call's timeout. The specification leaves that
  open.
kind: disputed
level: none
spec: 2025-11-25 basic/lifecycle#timeouts
requires: [elicitation]
servers:
  desk:
    timeout: 5s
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
  - pause: 7s
  - expect_screen: { text: Who is asking, wait: 1s }
    label: still_shown
  - do: { action: accept_form, text: Ada }
    label: entered
  - expect_model: { tool_result: the answer was accept, wait: 15s }
    label: result_arrives
  - expect_mcp: { server: desk, method: tools/call, count: 1 }
    label: called_once
