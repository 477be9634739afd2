description: Every message of a prompt reaches the model.
kind: tolerance
level: none
spec: 2025-11-25 server/prompts#promptmessage
protocol: strict
requires: [prompts]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - name: sow_seeds
        result:
          messages:
            - { role: user, content: { type: text, text: The soil is clay } }
            - { role: assistant, content: { type: text, text: Then add some sand } }
            - { role: user, content: { type: text, text: Plant the seeds } }
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_model: { request: { $contains: The soil is clay }, wait: 15s }
    label: first
  - expect_model: { request: { $contains: Then add some sand }, wait: 3s }
    label: middle
  - expect_model: { request: { $contains: Plant the seeds }, wait: 3s }
    label: last
