description: Over HTTP, the retry that brings a form's answer has the mirrored headers of the first call.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#client-behavior
protocol: strict
requires: [elicitation]
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    tools:
      - name: ship
        description: Ships a parcel.
        inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
        steps:
          - request:
              method: elicitation/create
              params:
                message: Who is asking?
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: on its way for {{answer.content.name}}
model:
  - call: { server: depot, tool: ship, arguments: { zone: north } }
  - say: All done
steps:
  - prompt: ship it
  - expect_screen: Who is asking
    label: form_shown
  - do: { action: accept_form, text: Ada }
    label: form_accepted
  - expect_mcp:
      server: depot
      method: tools/call
      params: { inputResponses: { input-1: { action: accept } } }
      headers: { mcp-method: tools/call, mcp-name: ship, mcp-param-zone: north }
    label: mirrored
  - expect_model: { tool_result: on its way for Ada }
    label: result_arrives
