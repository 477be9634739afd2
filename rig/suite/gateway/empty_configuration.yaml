description: With no server at all, the gateway still starts, and gives a list of tools.
kind: tolerance
steps:
  - initialize
  - list_tools
  - expect_reply: { without_tools: [read] }
  - call_tool: read
  - expect_reply: { outcome: error }
