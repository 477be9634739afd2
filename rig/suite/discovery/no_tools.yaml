description: A server with an empty list of tools leaves a chat that the provider accepts.
kind: requirement
spec: 2025-11-25 server/tools
strict: true
servers:
  bare: { preset: empty }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { user_text: greet me, wait: 3s } # unless the provider refuses it
  - expect_text: Hello there
