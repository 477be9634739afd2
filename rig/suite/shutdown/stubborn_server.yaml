description: A server that ignores the end of its input and SIGTERM is killed when the client quits.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#stdio
protocol: strict
wait: 10s
servers:
  stubborn:
    preset: echo
    faults: [{ ignore_eof: true, ignore_sigterm: true }]
steps:
  - do: quit
    label: quit
  - expect_exit: { code: 0, wait: 60s }
    label: exits
  - expect_no_survivors:
    label: no_survivors
