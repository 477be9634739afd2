description: A request that the user denies never reaches the model, and the server is not left waiting.
kind: requirement
level: should
spec: 2025-11-25 client/sampling#user-interaction-model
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
  - say: All done
  - { say: All done, optional: true }
steps:
  - prompt: start the quiz
    label: prompted
  - expect_mcp: { server: quiz, sent: { method: sampling/createMessage } }
    label: asked
  - do: deny_sampling
    label: denied
  - expect_mcp: { server: quiz, response_to: sampling/createMessage, wait: 15s }
    label: answered
  - expect_model: { request: { $not: { $contains: wading bird } } }
    label: model_not_asked
