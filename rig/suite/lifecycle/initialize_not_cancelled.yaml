description: The client does not cancel initialize, even when the server's configured timeout has run out.
kind: requirement
level: must
spec: 2025-11-25 basic/utilities/cancellation#behavior-requirements
protocol: strict
servers:
  silent:
    ready: false
    timeout: 3s
    faults:
      - { method: initialize, hang: true }
steps:
  - expect_mcp: { server: silent, fault: 1 }
    label: fault_fired
  - pause: 4s # for the timeout to run out
  - expect_mcp: { server: silent, violation: handshake-order, absent: true }
    label: not_cancelled
