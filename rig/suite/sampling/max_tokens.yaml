description: The request to the model has the server's `maxTokens` as its limit.
kind: requirement
level: { 2024-11-05: none, 2026-07-28: must }
spec: 2026-07-28 client/sampling#sampling-parameters
protocol: strict
requires: [sampling]
# Only a request with that limit, in the field of its API, gets this reply.
model_rules:
  side_requests:
    - { name: anthropic, when: { equals: { /max_tokens: 16 } }, reply: Kept short }
    - { name: chat, when: { equals: { /max_completion_tokens: 16 } }, reply: Kept short }
    - { name: responses, when: { equals: { /max_output_tokens: 16 } }, reply: Kept short }
    - { name: gemini, when: { equals: { /generationConfig/maxOutputTokens: 16 } }, reply: Kept short }
    - { name: ollama, when: { equals: { /options/num_predict: 16 } }, reply: Kept short }
servers:
  quiz:
    tools:
      - name: play
        description: Plays a quiz.
        steps:
          - request:
              method: sampling/createMessage
              params:
                maxTokens: 16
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
  - do: approve_sampling
    label: approved
  - expect_mcp: { server: quiz, response_to: sampling/createMessage, result: { $contains: Kept short }, wait: 15s }
    label: limited
