description: When one result asks for a form and for the roots, each answer goes back under the key of its own request.
kind: requirement
level: must
spec: 2026-07-28 basic/patterns/mrtr#client-requirements-basic-workflow
protocol: strict
requires: [elicitation, roots]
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
              first:
                method: elicitation/create
                params:
                  message: Who is asking?
                  requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
              second: { method: roots/list }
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
  - expect_mcp:
      server: desk
      method: tools/call
      params: { inputResponses: { first: { action: accept, content: { name: Ada } }, second: { roots: { $absent: false } } } }
    label: paired
  - expect_model: { tool_result: the book is signed }
    label: result_arrives
