description: A ping that comes before the reply to initialize is answered.
kind: requirement
level: must
spec: 2025-11-25 basic/utilities/ping#behavior-requirements
protocol: strict
servers:
  notes:
    preset: echo
    ready: false
    faults:
      - { method: initialize, request: { method: ping, id: early } }
steps:
  - expect_mcp: { server: notes, fault: 1 }
    label: fault_fired
  - expect_mcp: { server: notes, response_to: ping, message: { id: early, result: { $equals: {} } }, wait: 10s }
    label: answered
