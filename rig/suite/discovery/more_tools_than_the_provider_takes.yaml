description: >-
  With 520 tools the client caps or defers them, so that the provider accepts the request and the model still hears of
  them.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#listing-tools
protocol: strict
strict: true
servers:
  multitude: { preset: many-tools, count: 520 }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { user_text: greet me, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_text: Hello there
    label: answer_shown
  # A client that hides deferred names still names their server.
  - expect_model: { request: { $regex: 'tool_00\d{3}|multitude' } }
    label: some_left
