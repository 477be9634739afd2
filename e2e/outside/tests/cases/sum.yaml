steps:
  - type: "echo $((40 + 2))\r"
  - expect_text: 42
