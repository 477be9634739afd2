description: >-
  An approved request goes to the model. The server gets the reply as the assistant's, with the model's name.
kind: tolerance
level: may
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
  - expect_model: { user_text: Name a wading bird }
    label: model_asked
  - expect_mcp:
      server: quiz
      response_to: sampling/createMessage
      result: { role: assistant, model: { $regex: . } }
      message: { result: { $contains: A heron } }
    label: reply
  - expect_model: { tool_result: the quiz is over }
    label: result_arrives
