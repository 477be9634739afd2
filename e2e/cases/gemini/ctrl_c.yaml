extends: _base.yaml
description: After a turn, the first Ctrl+C only warns, and the second ends the client cleanly.
model:
  - say: Fair winds
steps:
  - prompt: wish me luck
  - expect_text: Fair winds
  - expect_idle
  - press: ctrl+c
  - expect_screen: Ctrl+C again
  - press: ctrl+c
  - expect_exit: 0
  - expect_text: Interaction Summary
