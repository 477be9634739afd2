description: Quitting ends the client with code 0, and all of its servers.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#stdio
tags: [smoke]
protocol: strict
servers:
  first: { preset: echo }
  second: { preset: echo }
  third: { preset: echo }
steps:
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  - expect_no_survivors:
    label: no_survivors
