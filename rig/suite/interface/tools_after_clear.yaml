description: After the chat is cleared, a server's tool can still be called.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#user-interaction-model
protocol: strict
# https://github.com/github/copilot-cli/issues/4772
servers:
  shed:
    tools: [{ name: count_rakes, description: Counts the rakes., results: [four rakes, five rakes] }]
model:
  - call: { server: shed, tool: count_rakes }
  - say: First count over
  - call: { server: shed, tool: count_rakes }
  - say: Second count over
steps:
  - prompt: how many rakes
    label: prompted
  - expect_model: { tool_result: four rakes }
    label: first_result
  - expect_text: First count over
    label: first_answer
  - do: clear
    label: cleared
  - expect_gone: First count over
    label: chat_gone
  - prompt: and now
    label: prompted_again
  - expect_model: { tool_result: five rakes, request: { $not: { $contains: four rakes } }, wait: 15s }
    label: second_result
