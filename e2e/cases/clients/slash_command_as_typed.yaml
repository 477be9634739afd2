description: A first prompt that names a server's prompt runs that one, and no other command.
clients: [gemini]
servers:
  garden:
    tools: [{ name: water }]
    prompts: [{ name: sow, result: Plant the seeds }]
model:
  - say: Planted
steps:
  - prompt: /sow
  - expect_mcp: { server: garden, method: prompts/get, params: { name: sow }, wait: 10s }
  - expect_text: Planted
