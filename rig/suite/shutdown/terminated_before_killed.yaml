description: A server that stays after the end of its input gets SIGTERM, and time to act on it before it is killed.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#stdio
protocol: strict
servers:
  stubborn:
    preset: echo
    faults: [{ ignore_eof: true, ignore_sigterm: true }]
steps:
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  # One step, since a server that is killed at once may not live to report SIGTERM.
  - expect_mcp: { server: stubborn, process: exited, after: { process: SIGTERM }, earliest: 50ms, count: { min: 0 }, since: quit }
    label: terminated
