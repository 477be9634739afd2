description: A prompt's quotes, backslashes and line breaks reach the model as they are.
kind: tolerance
level: none
spec: 2025-11-25 server/prompts#text-content
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - { name: sow_seeds, result: "Plant the \"early\" seeds\nfrom C:\\shed" }
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_model: { request: { $contains: "Plant the \"early\" seeds\nfrom C:\\shed" }, wait: 15s }
    label: unchanged
