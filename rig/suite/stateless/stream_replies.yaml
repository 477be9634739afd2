description: A result that comes on an event stream reaches the model, after progress as well as after comment lines.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#sending-messages
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools:
      - { name: busy, description: Reports progress., steps: [{ work: { times: 2, every: 50ms } }], result: after the progress }
      - { name: quiet, description: Keeps the line open. }
    faults:
      - tool: quiet
        status: 200
        headers: { content-type: text/event-stream }
        body: |+
          :

          : still there
          data: {"jsonrpc": "2.0", "id": {{id}}, "result": {"resultType": "complete", "content": [{"type": "text", "text": "after the comments"}]}}

model:
  - call: { server: notes, tool: busy }
  - call: { server: notes, tool: quiet }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { tool_result: after the progress }
    label: after_progress
  - expect_model: { tool_result: after the comments }
    label: after_comments
