description: References into $defs are kept with their definitions, or inlined.
kind: requirement
spec: 2025-11-25 basic
strict: { also: [gemini-refs-resolve] }
servers:
  odd: { preset: odd-schemas, only: [defs_ref] }
model:
  - call: { server: odd, tool: defs_ref, arguments: { point: { x: 1 } } }
  - say: All done
steps:
  - prompt: use the tools
  - expect_model: { user_text: use the tools, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: defs_ref got, wait: 20s }
