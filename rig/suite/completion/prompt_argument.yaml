description: Suggestions for a prompt's second argument are asked for with the value of the first, and shown.
kind: tolerance
level: { 2024-11-05: none, 2025-06-18: may }
spec: 2025-11-25 server/utilities/completion#requesting-completions
protocol: strict
requires: [completion]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    prompts:
      - name: sow_seeds
        arguments: [{ name: crop, required: true }, { name: bed, required: true }]
        completions: { bed: [northwestern-terrace, south-wall] }
steps:
  - do: { action: begin_argument, name: sow_seeds, text: parsnip nor }
    label: typed
  - expect_mcp:
      server: garden
      method: completion/complete
      params:
        ref: { type: ref/prompt, name: sow_seeds }
        argument: { name: bed, value: nor }
        context: { arguments: { crop: parsnip } }
      wait: 15s
    label: asked
  - expect_screen: { text: northwestern-terrace, wait: 15s }
    label: suggested
