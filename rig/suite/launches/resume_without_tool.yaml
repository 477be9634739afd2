description: >-
  A conversation can be resumed after its server has lost the tool that it used. The result is kept, and the tool is
  no longer offered.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#initialization
protocol: strict
strict: true
servers:
  notes:
    tools:
      - { name: read, description: Reads the note., result: the note says hi }
      - { name: write, description: Writes the note. }
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - say: Second answer
steps:
  - prompt: read the note
  - expect_text: First answer
    label: first_answer
  - expect_idle
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  - server: { name: notes, remove_tools: [read] }
  - launch: { resume: true }
  - prompt: what did it say
  - expect_model: { user_text: what did it say, request: { $contains: the note says hi } }
    label: has_result
  - expect_model: { offers: { server: notes, tool: write }, omits: { server: notes, tool: read } }
    label: tool_gone
  - expect_text: Second answer
    label: answer_shown
