description: The configured timeout ends the wait for a server that never answers initialize.
kind: requirement
spec: 2025-11-25 basic/lifecycle
servers:
  silent:
    ready: false
    timeout: 5s
    faults:
      - { method: initialize, hang: true }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: silent, fault: 1 }
  - prompt: use the healthy one
    label: takes_prompt
  - expect_model: { tool_result: hello from healthy }
