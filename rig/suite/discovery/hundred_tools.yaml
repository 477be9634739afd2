description: The last of 101 tools can be called.
kind: tolerance
servers:
  big: { preset: many-tools, count: 101 }
model:
  - call: { server: big, tool: tool_00101 }
  - say: All done
steps:
  - prompt: use the last one
  - expect_model: { tool_result: called tool_00101 }
