description: A tools/list that gets no answer holds up the chat and the other server for 90 s at most.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#timeouts
protocol: strict
# A client may have a limit of its own for listing, commonly 60 s, and not use the configured one.
wait: 90s
servers:
  silent:
    preset: echo
    ready: false
    timeout: 5s
    faults:
      - { method: tools/list, hang: true }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: silent, fault: 1 }
    label: list_asked
  - prompt: use the healthy one
    label: takes_prompt
  - expect_model: { tool_result: hello from healthy }
    label: other_server_works
  - expect_text: All done
    label: answer_shown
