description: When the terminal hangs up, neither the client nor its server stays behind.
kind: tolerance
servers:
  notes: { preset: echo }
steps:
  - signal: HUP
  - expect_no_survivors
