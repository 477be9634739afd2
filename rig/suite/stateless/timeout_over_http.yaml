description: A call within the configured timeout gets its result, and the client closes the stream of one that goes beyond it.
kind: requirement
level: should
spec: 2026-07-28 basic/patterns/cancellation#timeouts
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    timeout: 5s
    tools:
      - { name: slow, description: Takes its time., steps: [{ wait: 2s }], result: just in time }
      - { name: stuck, description: Never ends., steps: [{ progress: { progress: 1 } }, { hold: true }] }
model:
  - call: { server: notes, tool: slow }
  - call: { server: notes, tool: stuck }
  - { say: That took too long, optional: true }
steps:
  - prompt: try both
  - expect_model: { tool_result: just in time }
    label: not_too_early
  - expect_mcp: { server: notes, remark: { topic: stream, text: tools/call }, after: { method: tools/call, params: { name: stuck } } }
    label: stream_closed
