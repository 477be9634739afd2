description: Two servers have a tool of the same name, and a client can call each.
kind: tolerance
tags: [smoke]
servers:
  mail:
    tools: [{ name: search, description: Searches mail., result: found in mail }]
  files:
    tools: [{ name: search, description: Searches files., result: found in files }]
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: mail, tool: search }, { server: files, tool: search }] }
  - call_tool: { server: mail, tool: search }
  - expect_reply: found in mail
  - call_tool: { server: files, tool: search }
  - expect_reply: found in files
