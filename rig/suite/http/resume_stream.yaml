description: >-
  When the server ends a call's event stream early, the client resumes it from the last event and gets the result,
  without repeating the call.
kind: requirement
level: { 2025-03-26: may, 2025-11-25: should }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    http: { replies: sse, resumable: true, retry: 200ms }
    capabilities: { logging: {} }
    tools:
      - name: read
        description: Reads the note.
        steps:
          # Before 2025-11-25 no empty event gives the client an id to resume from.
          - notify: { method: notifications/message, params: { level: info, data: reading } }
          - request: ping # a client that resumes from before this gets it again
          - drop_stream: true
        result: the note says hi
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, method: tools/call }
    label: called
  # Ids end in the event's number, which the empty event raises by one.
  - expect_mcp: { server: notes, http: { method: GET }, headers: { last-event-id: { $regex: "-[23]$" } }, wait: 15s }
    label: resumed
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, after: { method: tools/call }, absent: true }
    label: no_call_repeated
  - expect_mcp: { server: notes, violation: unknown-response, absent: true }
    label: nothing_replayed
