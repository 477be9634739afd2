description: >-
  A call that gets no answer is cancelled by its id, and reported as a failure within 90 s. One that is answered
  within the configured timeout is not cut short.
kind: requirement
level: { 2025-03-26: should }
spec: 2025-11-25 basic/lifecycle#timeouts
protocol: strict
servers:
  notes:
    timeout: 5s
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, late: true }
  patient:
    timeout: 5s
    tools: [{ name: greet, description: Says hello., steps: [{ wait: 3s }], result: hello in time }]
model:
  - call: { server: notes, tool: read }
  - say: That took too long
  - call: { server: patient, tool: greet }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
    label: call_made
  # The wait leaves room for a client that tries again, or has a longer limit of its own.
  - expect_model:
      tool_result:
        without: the note says hi
        regex: '\berror\b|fail|timed? ?out|too long|deadline|expired|cancel|abort|closed|disconnect|invalid|malformed|could not|unable|no (answer|reply|response)'
      wait: 90s
    label: timeout_reported
  - expect_mcp: { server: notes, method: notifications/cancelled, after: { fault: 1 }, wait: 5s }
    label: server_told
  # The server lets its reply go only for a cancellation with the call's id.
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the note says hi }] } }, wait: 2s }
    label: right_id
  - prompt: use the patient one
  - expect_model: { tool_result: hello in time, wait: 30s }
    label: not_cut_short
