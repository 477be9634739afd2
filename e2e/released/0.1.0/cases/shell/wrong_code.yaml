clients: [shell]
steps:
  - type: "exit 7\r"
  - expect_exit: 0
