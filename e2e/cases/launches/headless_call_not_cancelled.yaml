# https://github.com/openai/codex/issues/16685
description: A headless run makes an approved call, even to a tool that is marked as destructive.
mode: headless
servers:
  notes:
    tools:
      - name: erase
        description: Erases the notes.
        annotations: { readOnlyHint: false, destructiveHint: true }
        result: three notes erased
model:
  - call: { server: notes, tool: erase }
  - say: They are gone
steps:
  - prompt: erase my notes
  - expect_mcp: { server: notes, method: tools/call, params: { name: erase } }
  - expect_model: { tool_result: { text: three notes erased, without: cancelled } }
  - expect_stdout: They are gone
    label: answer_shown
  - expect_exit: 0
