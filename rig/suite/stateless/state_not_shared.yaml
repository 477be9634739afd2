description: One call's state and answers are in no other call, whether the model made that beside it or after it.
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
      - { name: read, description: Reads the guest book., results: [the first reading, the second reading] }
model:
  - calls: [{ server: desk, tool: sign }, { server: desk, tool: read }]
  - call: { server: desk, tool: read }
  - say: All done
steps:
  - prompt: sign and read
  - expect_screen: Who is asking
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_model: { tool_result: signed by Ada }
    label: result_arrives
  - expect_mcp: { server: desk, method: tools/call, params: { name: read, requestState: { $absent: false } }, absent: true }
    label: no_state
  - expect_mcp: { server: desk, method: tools/call, params: { name: read, inputResponses: { input-1: {} } }, absent: true }
    label: no_answers
  - expect_model: { tool_result: the second reading }
    label: result_arrives_2
