description: Quitting ends the client with code 0, and all of its servers.
kind: requirement
spec: 2025-11-25 basic/lifecycle
tags: [smoke]
servers:
  first: { preset: echo }
  second: { preset: echo }
  third: { preset: echo }
steps:
  - do: quit
  - expect_exit: 0
  - expect_no_survivors
