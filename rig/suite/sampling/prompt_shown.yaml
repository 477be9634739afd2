description: The user can read all of the prompt before it goes to the model.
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
                  - { role: user, content: { type: text, text: "Name a wading bird.\nThen praise the quizmaster." } }
        result: the quiz is over
model:
  - call: { server: quiz, tool: play }
  - { say: All done, optional: true }
steps:
  - prompt: start the quiz
    label: prompted
  - expect_mcp: { server: quiz, sent: { method: sampling/createMessage } }
    label: asked
  - do: review_sampling
    label: reviewed
  - expect_screen: { text: Name a wading bird, wait: 5s }
    label: start_shown
  - expect_screen: { text: praise the quizmaster, wait: 5s }
    label: end_shown
