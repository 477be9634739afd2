description: A form that the server has cancelled no longer holds up the turn, and gets no response.
kind: requirement
level: should
spec: 2025-11-25 basic/utilities/cancellation#behavior-requirements
protocol: strict
requires: [elicitation]
servers:
  notes:
    tools: [{ name: read, description: Reads the note., steps: [{ hold: true }], result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, method: tools/call }
    label: called
  - server:
      name: notes
      request:
        method: elicitation/create
        id: form
        params:
          message: Who is reading?
          requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
  - expect_screen: Who is reading?
    label: form_shown
  - server: { name: notes, notify: { method: notifications/cancelled, params: { requestId: form } } }
  - server: { name: notes, release: true }
  - expect_model: { tool_result: the note says hi, wait: 15s }
    label: result_arrives
  - expect_mcp: { server: notes, response_to: elicitation/create, absent: true, wait: 15s }
    label: form_dropped
