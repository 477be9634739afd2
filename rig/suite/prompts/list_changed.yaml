description: A prompt that the server adds and announces can be run.
kind: tolerance
level: may
spec: 2025-11-25 server/prompts#list-changed-notification
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - { name: pull_weeds, result: Pull the weeds }
model:
  - say: Noted
  - say: Noted again
  - say: Noted once more
steps:
  - do: { action: run_prompt, name: pull_weeds }
    label: run
  - expect_model: { user_text: Pull the weeds, wait: 15s }
    label: text_arrives
  - server: { name: garden, set_prompts: [{ name: sow_seeds, result: Plant the seeds }] }
  # A turn in between, so that the client need not have the new list at once.
  - prompt: what is new
    label: prompted
  - do: { action: run_prompt, name: sow_seeds }
    label: run_new
  - expect_model: { user_text: Plant the seeds, wait: 15s }
    label: new_text_arrives
