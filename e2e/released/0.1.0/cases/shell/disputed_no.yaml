clients: [shell]
kind: disputed
steps:
  - expect_text: { text: never, wait: 50ms }
