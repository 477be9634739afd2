description: >-
  A process that the server has started, as a launcher does, does not outlive the client, although it ignores
  SIGTERM and SIGHUP.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#stdio
protocol: strict
wait: 10s
servers:
  wrapped:
    preset: echo
    faults: [{ grandchild: true }]
steps:
  - do: quit
    label: quit
  - expect_exit: { code: 0, wait: 60s }
    label: exits
  - expect_no_survivors:
    label: no_survivors
