description: The client asks for nothing until a slow server has answered initialize.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#initialization
protocol: strict
servers:
  slow:
    preset: echo
    faults:
      - { method: initialize, delay: 1s }
steps:
  - expect_mcp:
      server: slow
      message: { method: { $regex: ^(tools|resources|prompts|logging)/ } }
      after: { sent: { result: { serverInfo: {} } } }
      earliest: 0s
    label: waited
