description: The retry that brings a form's answer has another id than the first call.
kind: requirement
level: must
spec: 2026-07-28 basic/patterns/mrtr#client-requirements-basic-workflow
protocol: strict
requires: [elicitation]
wait: 15s
servers:
  desk:
    revisions: "2026-07-28"
    tools:
      - name: sign
        description: Signs the guest book.
        steps:
          - request:
              method: elicitation/create
              params:
                message: Who is asking?
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: signed by {{answer.content.name}}
model:
  - call: { server: desk, tool: sign }
  - say: All done
steps:
  - prompt: sign the book
  - expect_screen: Who is asking
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_mcp: { server: desk, sent: { result: { content: [{ text: signed by Ada }] } } }
    label: answered
  - expect_mcp: { server: desk, violation: reused-id, absent: true }
    label: new_id
