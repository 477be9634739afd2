description: The prompt that the user picks is fetched by its name, and its text reaches the model.
kind: tolerance
level: may
spec: 2025-11-25 server/prompts#getting-a-prompt
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - { name: pull_weeds, result: Pull the weeds }
      - { name: sow_seeds, result: Plant the seeds }
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_mcp: { server: garden, method: prompts/get, params: { name: sow_seeds }, wait: 15s }
    label: fetched
  - expect_model: { user_text: Plant the seeds, wait: 15s }
    label: text_arrives
  - expect_model: { request: { $not: { $contains: Pull the weeds } } }
    label: no_other
