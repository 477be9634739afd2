description: With 520 tools the client caps or defers them, so that the provider accepts the request.
kind: tolerance
strict: true
servers:
  huge: { preset: many-tools, count: 520 }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { user_text: greet me, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_text: Hello there
