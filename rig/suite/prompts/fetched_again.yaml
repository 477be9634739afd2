description: A prompt that is run twice is fetched twice, since its text may have changed.
kind: tolerance
level: none
spec: 2025-11-25 server/prompts#getting-a-prompt
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - { name: sow_seeds, results: [Plant the seeds, Plant the bulbs] }
model:
  - say: Noted
  - say: Noted again
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_model: { user_text: Plant the, wait: 15s }
    label: text_arrives
  - do: { action: run_prompt, name: sow_seeds }
    label: run_again
  - expect_model: { user_text: Plant the bulbs, wait: 15s }
    label: fresh_text
