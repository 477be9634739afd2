description: A prompt on the last page of the list can be run.
kind: requirement
level: should
spec: 2025-11-25 server/utilities/pagination#implementation-guidelines
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    page_size: 1
    prompts:
      - { name: pull_weeds }
      - { name: rake_leaves }
      - { name: sow_seeds, result: Plant the seeds }
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_model: { user_text: Plant the seeds, wait: 15s }
    label: text_arrives
