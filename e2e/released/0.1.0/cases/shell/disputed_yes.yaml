clients: [shell]
kind: disputed
steps:
  - expect_text: ready
