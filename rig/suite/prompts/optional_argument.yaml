description: No value is made up for an optional argument that the user leaves out.
kind: tolerance
level: none
spec: 2025-11-25 server/prompts#prompt
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - name: sow_seeds
        arguments: [{ name: crop, required: true }, { name: bed, required: false }]
        result: Plant the seeds
model:
  - say: Noted
steps:
  - do: { action: run_prompt_with, name: sow_seeds, text: parsnip }
    label: run
  - expect_model: { user_text: Plant the seeds, wait: 15s }
    label: text_arrives
  - expect_mcp: { server: garden, method: prompts/get, params: { arguments: { bed: { $regex: "[^ ]" } } }, absent: true }
    label: left_out
