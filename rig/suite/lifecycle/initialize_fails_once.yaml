description: After one failed initialize the client tries again by itself. Some clients leave that to the user.
kind: disputed
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
servers:
  flaky:
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: initialize, nth: 1, error: { code: -32603, message: not yet } }
steps:
  - expect_mcp: { server: flaky, fault: 1 }
    label: fault_fired
  - expect_mcp: { server: flaky, method: tools/list, wait: 10s }
    label: tried_again
