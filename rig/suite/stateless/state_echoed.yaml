description: A requestState that looks like loosely written JSON comes back character for character.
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
                  message: Who is asking?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
            requestState: &state " { \"z\": 1.50,  \"a\": \"\\u00e9 é+/=\" }\n"
          - the book is signed
model:
  - call: { server: desk, tool: sign }
  - say: All done
steps:
  - prompt: sign the book
  - expect_screen: Who is asking
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_mcp: { server: desk, method: tools/call, params: { requestState: *state, inputResponses: { guest: { action: accept } } } }
    label: echoed
  - expect_model: { tool_result: the book is signed }
    label: result_arrives
