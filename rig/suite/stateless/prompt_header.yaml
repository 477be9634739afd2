description: Over HTTP, the request for a prompt has the prompt's name in Mcp-Name.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#standard-request-headers
protocol: strict
requires: [prompts]
wait: 15s
servers:
  garden:
    transport: http
    revisions: "2026-07-28"
    tools: [{ name: water, description: Waters the beds. }]
    prompts: [{ name: sow_seeds, result: Plant the seeds }]
model:
  - say: Noted
steps:
  - do: { action: run_prompt, name: sow_seeds }
    label: run
  - expect_mcp: { server: garden, method: prompts/get, headers: { mcp-method: prompts/get, mcp-name: sow_seeds } }
    label: mirrored
  - expect_model: { request: { $contains: Plant the seeds } }
    label: text_arrives
