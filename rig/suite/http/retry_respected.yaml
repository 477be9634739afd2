description: A client does not resume a call's stream before the 3 s that the field retry asks for.
kind: requirement
level: { 2025-11-25: must }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    timeout: 8s # ends the turn of a client that does not resume at all
    http: { replies: sse, resumable: true, retry: 3s }
    tools: [{ name: read, description: Reads the note., steps: [{ drop_stream: true }], result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp:
      server: notes
      http: { method: GET }
      headers: { last-event-id: { $regex: . } }
      after: { method: tools/call }
      earliest: 2950ms
      count: { min: 0 }
      wait: 1m
    label: waited
