extends: _two_calls.yaml
description: A resumed conversation has its history, and its tools still work.
steps:
  - prompt: begin with the wader
  - expect_text: Found the first
  - expect_idle
  - do: quit
  - expect_exit: 0
  - launch: { resume: true }
  - prompt: now the other one
  - expect_model: { user_text: now the other one, request: { $contains: begin with the wader } }
  - expect_model: { request: { $contains: heron is a bird } }
  - expect_model: { offers: { server: calc, tool: look_up } }
  - expect_mcp: { server: calc, method: tools/call, params: { arguments: { word: plover } } }
  - expect_model: { tool_result: plover is a bird }
  - expect_text: Found the second
  - expect_idle
  - do: quit
  - expect_exit: 0
