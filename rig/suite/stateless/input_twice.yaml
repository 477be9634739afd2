description: Two forms in one result are both answered before the retry, which has both answers.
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
        results:
          - resultType: input_required
            inputRequests:
              guest:
                method: elicitation/create
                params:
                  message: Who is the guest?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
              host:
                method: elicitation/create
                params:
                  message: Who is the host?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
          - "signed by {{params.inputResponses.guest.content.name}} and {{params.inputResponses.host.content.name}}"
model:
  - call: { server: desk, tool: sign }
  - say: All done
steps:
  - prompt: sign the book
  - expect_screen: Who is the
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - do: { action: accept_form, text: Grace }
    label: form_accepted_2
  # The forms may come in either order.
  - expect_model: { tool_result: { regex: signed by (Ada and Grace|Grace and Ada) } }
    label: both_answered
