description: The servers `a_b` and `a-b` stay apart when the gateway normalises their names.
kind: tolerance
servers:
  a_b:
    tools: [{ name: search, description: Searches a_b., result: found in a_b }]
  a-b:
    tools: [{ name: search, description: Searches a-b., result: found in a-b }]
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: a_b, tool: search }, { server: a-b, tool: search }] }
  - call_tool: { server: a_b, tool: search }
  - expect_reply: found in a_b
  - call_tool: { server: a-b, tool: search }
  - expect_reply: found in a-b
