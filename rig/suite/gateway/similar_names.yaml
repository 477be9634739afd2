description: The servers `a_b` and `a-b` have a tool of the same name, and stay apart when the gateway normalises names.
kind: requirement
level: { 2026-07-28: should }
spec: 2026-07-28 server/tools#tool-names
protocol: strict
servers:
  a_b:
    tools: [{ name: search, description: Searches a_b., result: found in a_b }]
    resources: []
    prompts: []
  a-b:
    tools: [{ name: search, description: Searches a-b., result: found in a-b }]
    resources: []
    prompts: []
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: a_b, tool: search }, { server: a-b, tool: search }] }
    label: has_both
  - call_tool: { server: a_b, tool: search }
    label: first_answered
  - expect_reply: found in a_b
    label: first_works
  - call_tool: { server: a-b, tool: search }
    label: second_answered
  - expect_reply: found in a-b
    label: second_works
