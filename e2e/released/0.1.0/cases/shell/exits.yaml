clients: [shell]
steps:
  - type: "exit 7\r"
  - expect_text: never
