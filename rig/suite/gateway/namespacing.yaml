description: Two servers have a tool of the same name, and a client can call each.
kind: requirement
level: { 2026-07-28: should }
spec: 2026-07-28 server/tools#tool-names
protocol: strict
tags: [smoke]
servers:
  mail:
    tools: [{ name: search, description: Searches mail., result: found in mail }]
    resources: []
    prompts: []
  files:
    tools: [{ name: search, description: Searches files., result: found in files }]
    resources: []
    prompts: []
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: mail, tool: search }, { server: files, tool: search }] }
    label: has_both
  - call_tool: { server: mail, tool: search }
    label: first_answered
  - expect_reply: found in mail
    label: first_works
  - call_tool: { server: files, tool: search }
    label: second_answered
  - expect_reply: found in files
    label: second_works
