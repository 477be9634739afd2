description: A server with an empty list of tools leaves a chat that the provider accepts.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#listing-tools
protocol: strict
strict: true
servers:
  bare: { preset: empty }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { user_text: greet me, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_text: Hello there
    label: answer_shown
  - expect_mcp: { server: bare, sent: { result: { tools: [] } }, wait: 1s }
    label: listed
