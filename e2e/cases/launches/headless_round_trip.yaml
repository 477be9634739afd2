extends: ../clients/round_trip.yaml
description: Without a terminal, a call goes from the model to the server, and its result comes back.
mode: headless
steps:
  - prompt: add them please
  - expect_mcp: { server: calc, method: tools/call, params: { name: add, arguments: { a: 2, b: 3 } } }
  - expect_model: { tool_result: sum is 5 }
  - expect_stdout: Finished adding
    label: answer_shown
  - expect_exit: 0
