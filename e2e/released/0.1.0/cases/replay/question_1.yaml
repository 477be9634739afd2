description: "Question 1 of calc, as the live model answered it (right)."
wait: 2m
servers:
  calc: { tools: [{ name: "add", description: "Adds two numbers.", result: "sum is 5" }] }
model:
  - { call: { server: "calc", tool: "add", arguments: { "a": 2, "b": 3 } } }
  - { say: "<answer>5</answer>" }
steps:
  - { expect_mcp: { server: "calc", sent: { result: {} }, wait: "1s" } }
  - { prompt: "Question: What is 2 + 3?\n\nUse the tools if they help. Put the final answer, and nothing else, in <answer></answer> tags." }
  - { expect_mcp: { server: "calc", method: "tools/call", params: { name: "add" } } }
  - "expect_idle"
