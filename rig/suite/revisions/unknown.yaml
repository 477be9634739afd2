description: >-
  The client disconnects from a server that answers initialize with a revision that does not exist, and does not use
  it.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#version-negotiation
protocol: strict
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
    label: fault_fired
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_works
  - expect_mcp: { server: alien, method: tools/list, absent: true }
    label: not_used
  - expect_mcp: { server: alien, connection: closed, after: { fault: 1 }, wait: 10s }
    label: disconnected
