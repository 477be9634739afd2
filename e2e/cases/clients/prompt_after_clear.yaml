description: The client is idle after its chat was cleared, so the next prompt goes in.
model:
  - say: Alpha
  - say: Bravo
steps:
  - prompt: first
  - expect_text: Alpha
  - prompt: /clear
  - expect_gone: Alpha
  - prompt: second
  - expect_text: Bravo
