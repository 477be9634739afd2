clients: [shell]
steps:
  - type: "kill -SEGV $$\r"
  - expect_text: never
