description: Over three rounds of forms, each retry has the state of the round before it, and none where that had none.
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
        # So that each form is gone before the next one comes.
        steps: [{ hold: true }]
        results:
          - resultType: input_required
            inputRequests:
              guest:
                method: elicitation/create
                params:
                  message: Who is the guest?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
            requestState: one
          - resultType: input_required
            inputRequests:
              host:
                method: elicitation/create
                params:
                  message: Who is the host?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
            requestState: two
          - resultType: input_required
            inputRequests:
              cook:
                method: elicitation/create
                params:
                  message: Who is the cook?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
          - the book is signed
model:
  - call: { server: desk, tool: sign }
  - say: All done
steps:
  - prompt: sign the book
  - expect_mcp: { server: desk, method: tools/call }
    label: called
  - server: { name: desk, release: true }
  - expect_screen: Who is the guest
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_mcp: { server: desk, method: tools/call, params: { requestState: one, inputResponses: { guest: { content: { name: Ada } } } } }
    label: first_state
  - server: { name: desk, release: true }
  - expect_screen: Who is the host
    label: form_shown_2
  - do: { action: accept_form, text: Grace }
    label: form_accepted_2
  - expect_mcp: { server: desk, method: tools/call, params: { requestState: two, inputResponses: { host: { content: { name: Grace } } } } }
    label: second_state
  - server: { name: desk, release: true }
  - expect_screen: Who is the cook
    label: form_shown_3
  - do: { action: accept_form, text: Edith }
    label: form_accepted_3
  - expect_mcp: { server: desk, method: tools/call, params: { inputResponses: { cook: { content: { name: Edith } } } } }
    label: third_retry
  - server: { name: desk, release: true }
  - expect_mcp: { server: desk, method: tools/call, params: { requestState: { $absent: false }, inputResponses: { cook: {} } }, absent: true, since: start }
    label: no_state
  - expect_model: { tool_result: the book is signed }
    label: result_arrives
