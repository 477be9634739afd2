description: When the user cancels a call, the client closes that call's response stream.
kind: requirement
level: should
spec: 2026-07-28 basic/patterns/cancellation#transport-specific-cancellation
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools: [{ name: slow, description: Takes its time., steps: [{ progress: { progress: 1 } }, { hold: true }] }]
model:
  - call: { server: notes, tool: slow }
  - { say: Interrupted, optional: true }
steps:
  - prompt: take your time
  - expect_mcp: { server: notes, method: tools/call }
    label: called
  - do: cancel
    label: cancelled
  - expect_mcp: { server: notes, remark: { topic: stream, text: tools/call }, since: cancelled }
    label: stream_closed
