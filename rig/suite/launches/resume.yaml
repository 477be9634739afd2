description: >-
  A resumed conversation has its earlier prompt, results and answer. No call is repeated, and the tool still works.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#initialization
protocol: strict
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
  - say: Found the first
  - call: { server: birds, tool: look_up, arguments: { word: plover } }
  - say: Found the second
steps:
  - prompt: begin with the wader
  - expect_text: Found the first
    label: first_answer
  - expect_idle
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  - launch: { resume: true }
  - prompt: now the other one
    label: accepted
  - expect_model: { user_text: now the other one, request: { $contains: begin with the wader } }
    label: has_history
  - expect_model: { user_text: now the other one, request: { $contains: heron is a bird } }
    label: has_result
  - expect_model: { user_text: now the other one, request: { $contains: Found the first } }
    label: has_answer
  - expect_model: { tool_result: plover is a bird }
    label: result_arrives
  - expect_mcp: { server: birds, method: tools/call, count: 1 }
    label: no_call_repeated
