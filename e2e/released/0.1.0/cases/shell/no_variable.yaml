clients: [shell]
requires: [NEVER_SET]
steps:
  - expect_text: ready
