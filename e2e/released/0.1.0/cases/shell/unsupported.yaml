clients: [shell]
requires: [oauth]
steps:
  - expect_text: ready
