description: A process that the server has started, as a launcher does, does not outlive the client.
kind: tolerance
wait: 10s
servers:
  wrapped:
    preset: echo
    faults: [{ grandchild: true }]
steps:
  - do: quit
  - expect_exit: 0
  - expect_no_survivors
