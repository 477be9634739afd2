description: The prompt of a server that has no tools can be run.
kind: tolerance
level: may
spec: 2025-11-25 basic
protocol: strict
requires: [prompts]
servers:
  garden:
    capabilities: { tools: null }
    prompts: [{ name: sow_seeds, result: Plant the seeds }]
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_model: { user_text: Plant the seeds, wait: 15s }
    label: text_arrives
