description: >-
  When the server ends a call's event stream early, the client resumes it with Last-Event-ID and gets the
  result.
kind: requirement
spec: 2025-11-25 basic/transports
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
          - drop_stream: true
        result: the note says hi
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, method: tools/call }
  - expect_mcp: { server: notes, http: { method: GET }, headers: { last-event-id: { $regex: . } }, wait: 15s }
  - expect_model: { tool_result: the note says hi }
