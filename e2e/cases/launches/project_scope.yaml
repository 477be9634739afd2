extends: ../clients/round_trip.yaml
description: A server in the project's own settings works like one of the user's.
servers:
  calc: { scope: project }
steps:
  - prompt: add them please
  - expect_mcp: { server: calc, method: tools/call, params: { name: add } }
  - expect_model: { tool_result: sum is 5 }
  - expect_text: Finished adding
