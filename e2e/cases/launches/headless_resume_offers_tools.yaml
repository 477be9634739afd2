extends: _two_calls.yaml
description: A second headless prompt goes on with the conversation, and its tools still work.
mode: headless
steps:
  - prompt: begin with the wader
  - expect_stdout: Found the first
  - expect_exit: 0
  - prompt: now the other one
  - expect_model: { user_text: now the other one, request: { $contains: begin with the wader } }
  - expect_model: { request: { $contains: heron is a bird } }
  - expect_model: { offers: { server: calc, tool: look_up } }
  - expect_mcp: { server: calc, method: tools/call, params: { arguments: { word: plover } } }
  - expect_model: { tool_result: plover is a bird }
  - expect_stdout: Found the second
  - expect_exit: 0
