description: >-
  A second headless prompt goes on with the conversation, which has the results of both its calls. No call is repeated.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#initialization
protocol: strict
mode: headless
strict: true
servers:
  birds:
    tools:
      - name: look_up
        description: Looks a word up.
        inputSchema: { type: object, properties: { word: { type: string } } }
        result: "{{arguments.word}} is a bird"
model:
  - call: { server: birds, tool: look_up, arguments: { word: heron } }
  - call: { server: birds, tool: look_up, arguments: { word: plover } }
  - say: Found both
  - say: Both are waders
steps:
  - prompt: look them up
  - expect_stdout: Found both
    label: first_answer
  - prompt: what are they
  - expect_model: { user_text: what are they, request: { $contains: look them up } }
    label: has_history
  - expect_model: { user_text: what are they, request: { $contains: heron is a bird } }
    label: has_results
  - expect_model: { user_text: what are they, request: { $contains: plover is a bird } }
    label: has_last_result
  - expect_stdout: Both are waders
    label: answer_shown
  - expect_mcp: { server: birds, method: tools/call, since: prompt, absent: true }
    label: no_call_repeated
