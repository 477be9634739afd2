description: A server that does not answer initialize holds up the chat and the other server for a limited time only.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#timeouts
protocol: strict
# The configured timeout need not cover initialize, so a client gets the time for a longer one of its own.
wait: 5m
servers:
  silent:
    ready: false
    timeout: 5s
    faults:
      - { method: initialize, nth: 1, hang: true }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: silent, fault: 1 }
    label: fault_fired
  - prompt: use the healthy one
    label: takes_prompt
  - expect_model: { tool_result: hello from healthy }
    label: other_works
  - expect_text: All done
    label: answer_shown
