description: With no server at all, the gateway still starts, and gives a list of tools.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#listing-tools
protocol: strict
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { without_tools: [read] }
    label: is_a_list
  - call_tool: read
    label: answered
  - expect_reply: { outcome: error }
    label: is_error
