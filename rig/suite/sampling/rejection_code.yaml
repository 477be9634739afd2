description: A request that the user denies gets an error with the code -1.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: should }
spec: 2025-11-25 client/sampling#error-handling
protocol: strict
requires: [sampling]
servers:
  quiz:
    tools:
      - name: play
        description: Plays a quiz.
        steps:
          - request:
              method: sampling/createMessage
              params:
                maxTokens: 200
                messages:
                  - { role: user, content: { type: text, text: Name a wading bird } }
        result: the quiz is over
model:
  - call: { server: quiz, tool: play }
  - { say: All done, optional: true }
steps:
  - prompt: start the quiz
    label: prompted
  - expect_mcp: { server: quiz, sent: { method: sampling/createMessage } }
    label: asked
  - do: deny_sampling
    label: denied
  - expect_mcp: { server: quiz, response_to: sampling/createMessage, error: { code: -1 }, wait: 15s }
    label: code
