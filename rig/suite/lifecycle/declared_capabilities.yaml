description: The client asks a server with only tools for nothing else, and a server with only prompts for no tools.
kind: requirement
level: { 2024-11-05: should, 2025-06-18: must }
spec: 2025-11-25 basic/lifecycle#operation
protocol: strict
servers:
  tooled: { preset: echo }
  prompted:
    prompts: [{ name: greeting }]
    capabilities: { tools: null }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { offers: { server: tooled, tool: echo } }
    label: offered
  - expect_mcp: { server: prompted, method: notifications/initialized }
    label: greeted
  - expect_mcp: { server: prompted, message: { method: { $regex: ^(tools|resources|logging|completion)/ } }, absent: true }
    label: only_prompts
  - expect_mcp: { server: tooled, message: { method: { $regex: ^(prompts|resources|logging|completion)/ } }, absent: true }
    label: only_tools
