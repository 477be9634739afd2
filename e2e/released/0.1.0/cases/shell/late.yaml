clients: [shell]
steps:
  - expect_text: ready
  - expect_text: { text: never, wait: 50ms }
