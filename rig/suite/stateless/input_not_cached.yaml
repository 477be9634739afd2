description: The same call in a later turn asks the user again and gets its own result, though the first result named a time to live.
kind: requirement
level: must
spec: 2026-07-28 server/utilities/caching#cache-key
protocol: strict
requires: [elicitation]
wait: 15s
servers:
  desk:
    revisions: "2026-07-28"
    tools:
      - name: sign
        description: Signs the guest book.
        annotations: { readOnlyHint: true, idempotentHint: true }
        steps:
          - request:
              method: elicitation/create
              params:
                message: "Who is guest {{count}}?"
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: { content: [{ type: text, text: "signed by {{answer.content.name}}" }], ttlMs: 3600000, cacheScope: private }
model:
  - call: { server: desk, tool: sign }
  - say: Signed once
  - call: { server: desk, tool: sign }
  - say: Signed twice
steps:
  - prompt: sign the book
  - expect_screen: Who is guest 1
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_model: { tool_result: signed by Ada }
    label: result_arrives
  - prompt: sign it again
  - expect_screen: Who is guest 2
    label: asked_again
  - do: { action: accept_form, text: Grace }
    label: form_accepted_2
  - expect_model: { tool_result: signed by Grace }
    label: result_arrives_2
