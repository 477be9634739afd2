description: On quitting, the client first closes the server's input, and gives it time before any signal.
kind: requirement
level: should
spec: 2025-11-25 basic/lifecycle#stdio
protocol: strict
servers:
  lingering:
    preset: echo
    faults: [{ ignore_eof: true }]
steps:
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  - expect_no_survivors:
    label: no_survivors
  # The server stays, so only a signal ends it. That can be SIGKILL, which it cannot report.
  - expect_mcp: { server: lingering, process: exited, after: { process: input_closed }, earliest: 50ms, since: quit, wait: 1s }
    label: given_time
