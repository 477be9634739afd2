description: Two calls in one reply each reach their server once with their arguments, and both results come back.
kind: requirement
spec: 2025-11-25 server/tools
servers:
  left: { preset: echo }
  right: { preset: odd-schemas, only: plain }
model:
  - calls:
      - { server: left, tool: echo, arguments: { text: "größe \"7\"\n日本" } }
      - { server: right, tool: plain, arguments: { text: second } }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { tool_result: 日本 }
  - expect_model: { tool_result: plain got }
  - expect_mcp: { server: left, method: tools/call, params: { arguments: { text: "größe \"7\"\n日本" } }, count: 1 }
  - expect_mcp: { server: right, method: tools/call, params: { arguments: { text: second } }, count: 1 }
