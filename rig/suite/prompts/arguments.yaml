description: The server gets each value that the user gives, under the name of its argument.
kind: tolerance
level: may
spec: 2025-11-25 server/prompts#getting-a-prompt
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - name: sow_seeds
        arguments: [{ name: crop, required: true }, { name: bed, required: true }]
        result: "Plant {{arguments.crop}} in {{arguments.bed}}"
model:
  - say: Noted
steps:
  - do: { action: run_prompt_with, name: sow_seeds, text: Parsnip North }
    label: run
  - expect_mcp: { server: garden, method: prompts/get, params: { arguments: { $equals: { crop: Parsnip, bed: North } } }, wait: 15s }
    label: values
  - expect_model: { user_text: Plant Parsnip in North, wait: 15s }
    label: text_arrives
