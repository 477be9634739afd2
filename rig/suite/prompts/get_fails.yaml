description: The chat goes on after the server has answered prompts/get with an error.
kind: tolerance
level: none
spec: 2025-11-25 server/prompts#error-handling
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    faults:
      - { method: prompts/get, error: { code: -32603, message: the shed is locked } }
    prompts:
      - { name: sow_seeds, result: Plant the seeds }
model:
  - say: Noted
  - { say: Noted at last, optional: true }
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_mcp: { server: garden, fault: 1 }
    label: refused
  - prompt: never mind
    label: chat_goes_on
