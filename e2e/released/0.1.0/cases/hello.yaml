# yaml-language-server: $schema=../schemas/mcp-rig-case.json
# This case needs only `sh`. Change an expected text to see what a failure looks like.
description: A program asks for a name, and greets it.
command: [sh, -c, 'echo "Who is there?"; read name; echo "Hello, $name."']
steps:
  - expect_text: Who is there?
  - type: "world\r"
  - expect_text: Hello, world.
  - expect_exit: 0
