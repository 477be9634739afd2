description: The user's answer to a form in a result goes back under the server's key, in a retry that has the first call's arguments.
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
        inputSchema: { type: object, properties: { page: { type: integer } } }
        results:
          - resultType: input_required
            inputRequests:
              guest.name/1:
                method: elicitation/create
                params:
                  message: Who is asking?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
            requestState: waiting
          - the book is signed
model:
  - call: { server: desk, tool: sign, arguments: { page: 7 } }
  - say: All done
steps:
  - prompt: sign the book
  - expect_screen: Who is asking
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_mcp:
      server: desk
      method: tools/call
      params: { name: sign, arguments: { $equals: { page: 7 } }, inputResponses: { guest.name/1: { action: accept, content: { $equals: { name: Ada } } } } }
    label: retried
  - expect_model: { tool_result: the book is signed }
    label: result_arrives
