description: A request for a prompt that gets a requestState is retried with it, and the prompt's text reaches the model.
kind: tolerance
level: may
spec: 2026-07-28 basic/patterns/mrtr#supported-requests
protocol: strict
requires: [prompts]
wait: 15s
servers:
  garden:
    revisions: "2026-07-28"
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - { name: sow_seeds, results: [{ resultType: input_required, requestState: half done }, Plant the seeds] }
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_mcp: { server: garden, method: prompts/get, params: { name: sow_seeds, requestState: half done } }
    label: retried
  - expect_model: { request: { $contains: Plant the seeds } }
    label: text_arrives
