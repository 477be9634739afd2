description: A client that has not declared `sampling.tools` answers a request with tools with an error.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: must }
spec: 2025-11-25 schema#createmessagerequestparams
protocol: strict
requires: [sampling_without_tools]
servers:
  quiz:
    tools:
      - name: play
        description: Plays a quiz.
        steps:
          - request:
              method: sampling/createMessage
              force: true
              params:
                maxTokens: 200
                tools: [{ name: look_up, inputSchema: { type: object } }]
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
  - expect_mcp: { server: quiz, response_to: sampling/createMessage, error: {}, wait: 15s }
    label: refused
