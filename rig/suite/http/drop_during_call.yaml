description: The model is told that a call failed when its connection is dropped, and the chat goes on.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  notes:
    transport: http
    timeout: 10s
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, drop_connection: true }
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
        # Any wording will do, but not an empty result or one that claims success.
        regex: "error|exception|fail|unable|unavailable|not |n't|no (reply|response|answer)|timed? ?out|connect|closed|lost|reset|drop|h[au]ng|\\beof|crash|exit|ended|stopped|died|dead|gone|away|broke|terminat|abort|interrupt"
        without: the note says hi
    label: failure_told
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_works
  - expect_mcp: { server: healthy, method: tools/call, count: 1 }
    label: called_once
  - expect_text: All done
    label: answer_shown
