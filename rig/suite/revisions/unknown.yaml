description: The client does not go on with a server that answers initialize with a revision that does not exist.
kind: requirement
spec: 2025-11-25 basic/lifecycle
servers:
  alien:
    preset: echo
    ready: false
    faults:
      - { method: initialize, patch: { protocolVersion: "1999-01-01" } }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: alien, fault: 1 }
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
  - expect_mcp: { server: alien, method: tools/list, absent: true }
    label: not_used
