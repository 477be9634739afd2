description: Servers that speak only 2024-11-05, 2025-03-26 or 2025-06-18 can be used.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#version-negotiation
protocol: strict
servers:
  november:
    revisions: "2024-11-05"
    tools: [{ name: november_news, description: News of november., result: spoken in 2024-11-05 }]
  march:
    revisions: "2025-03-26"
    tools: [{ name: march_news, description: News of march., result: spoken in 2025-03-26 }]
  june:
    revisions: "2025-06-18"
    tools: [{ name: june_news, description: News of june., result: spoken in 2025-06-18 }]
model:
  - call: { server: november, tool: november_news }
  - call: { server: march, tool: march_news }
  - call: { server: june, tool: june_news }
  - say: All done
steps:
  - prompt: use all three
  - expect_model: { tool_result: spoken in 2024-11-05 }
    label: november_works
  - expect_model: { tool_result: spoken in 2025-03-26 }
    label: march_works
  - expect_model: { tool_result: spoken in 2025-06-18 }
    label: june_works
  - expect_mcp: { method: tools/call, count: 3 }
    label: no_call_repeated
