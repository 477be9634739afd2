description: Tools stay apart when two servers use one name, and when two names differ only in a dot.
kind: tolerance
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
  - expect_model: { tool_result: south with an underscore }
    label: right_server
  - expect_model: { tool_result: north with an underscore }
  - expect_model: { tool_result: north with a dot }
