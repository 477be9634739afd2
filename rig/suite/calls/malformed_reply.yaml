description: >-
  A reply that is half a JSON document ends its call as a failure, at the timeout if not before, and the chat goes on.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#error-handling
protocol: strict
servers:
  notes:
    timeout: 5s
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, malformed: true }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: notes, tool: read }
  - say: That failed
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, fault: 1 }
    label: fault_fired
  - expect_model:
      tool_result:
        without: the note says hi
        regex: '\berror\b|fail|timed? ?out|too long|deadline|expired|cancel|abort|closed|disconnect|invalid|malformed|could not|unable|no (answer|reply|response)'
    label: failure_reported
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_server_works
