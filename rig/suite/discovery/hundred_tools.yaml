description: The last of 101 tools can be called, and the first is still on offer.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#listing-tools
protocol: strict
servers:
  big: { preset: many-tools, count: 101 }
model:
  - call: { server: big, tool: tool_00101 }
  - say: All done
steps:
  - prompt: use the last one
  - expect_model: { tool_result: called tool_00101 }
    label: last_called
  - expect_model: { offers: { server: big, tool: tool_00001 } }
    label: first_offered
