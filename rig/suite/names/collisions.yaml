description: Tools stay apart when two servers use one name, and when two names differ only in a dot.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-names
protocol: strict
servers:
  north:
    tools:
      - { name: get.it, description: Fetches apples., result: north with a dot }
      - { name: get_it, description: Counts pears., result: north with an underscore }
  south:
    tools:
      - { name: get_it, description: Weighs plums., result: south with an underscore }
model:
  - call: { server: south, tool: get_it }
  - call: { server: north, tool: get_it }
  - call: { server: north, tool: get.it }
  - say: All done
steps:
  - prompt: use all three
  - expect_model: { tool_result: { call: 1, text: south with an underscore } }
    label: right_server
  - expect_model: { tool_result: { call: 2, text: north with an underscore } }
    label: right_sibling
  - expect_model: { tool_result: { call: 3, text: north with a dot } }
    label: right_tool
  - expect_mcp: { server: south, method: tools/call, count: 1 }
    label: south_called_once
  - expect_mcp: { server: north, method: tools/call, count: 2 }
    label: north_called_twice
