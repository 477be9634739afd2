description: >-
  A form in a result can be turned down: the server is never told that it was accepted, and the turn ends.
kind: requirement
level: must
spec: 2026-07-28 client/elicitation#user-interaction-model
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
                  message: Who is asking?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
          - the book stays shut
model:
  - call: { server: desk, tool: sign }
  - { say: All done, optional: true }
steps:
  - prompt: sign the book
  - expect_screen: Who is asking
    label: form_shown
  - do: decline_form
    label: form_declined
  # The client may give the call up instead of retrying it.
  - expect_mcp: { server: desk, method: tools/call, params: { inputResponses: { guest: { action: accept } } }, absent: true }
    label: not_accepted
  - expect_idle
