description: When the terminal hangs up, neither the client nor its server stays behind.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#stdio
protocol: strict
servers:
  notes: { preset: echo }
steps:
  - signal: HUP
  - expect_no_survivors:
    label: no_survivors
