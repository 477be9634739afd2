description: A request that asks for no context does not bring the user's chat to the model.
kind: tolerance
level: none
spec: 2025-11-25 client/sampling#capabilities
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
                includeContext: none
                messages:
                  - { role: user, content: { type: text, text: Name a wading bird } }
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
  - expect_model: { user_text: Name a wading bird, request: { $not: { $contains: start the quiz } } }
    label: no_chat
