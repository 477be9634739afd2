description: A second launch begins a new conversation.
model:
  - say: Noted the first
  - say: Noted the second
steps:
  - prompt: begin with the wader
  - expect_text: Noted the first
  - expect_idle
  - do: quit
  - expect_exit: 0
  - launch
  - prompt: now the other one
  - expect_model: { user_text: now the other one, request: { $not: { $contains: begin with the wader } } }
  - expect_text: Noted the second
  - expect_idle
  - do: quit
  - expect_exit: 0
