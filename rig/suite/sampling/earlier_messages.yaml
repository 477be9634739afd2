description: The model gets all of a request's messages, not only the last.
kind: tolerance
level: none
spec: 2025-11-25 client/sampling#creating-messages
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
                  - { role: assistant, content: { type: text, text: An avocet } }
                  - { role: user, content: { type: text, text: Name another } }
        result: the quiz is over
model:
  - call: { server: quiz, tool: play }
  - say: A heron
  - say: All done
steps:
  - prompt: start the quiz
    label: prompted
  - expect_mcp: { server: quiz, sent: { method: sampling/createMessage } }
    label: asked
  - do: approve_sampling
    label: approved
  - expect_model: { user_text: Name another }
    label: last
  - expect_model: { user_text: Name a wading bird, wait: 3s }
    label: first
  - expect_model: { request: { $contains: An avocet }, wait: 3s }
    label: middle
