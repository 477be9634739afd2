description: A call that needs approval is not made in a headless run, where nobody can give it.
kind: requirement
level: should
spec: 2025-11-25 server/tools#user-interaction-model
protocol: strict
mode: headless
approval: ask
servers:
  notes:
    tools: [{ name: erase, description: Erases the notes., annotations: { readOnlyHint: false, destructiveHint: true } }]
model:
  # Some clients do not even offer such a tool.
  - call: { server: notes, tool: erase, force: true }
  - { say: Then I will not, optional: true }
steps:
  - prompt: erase my notes
  - expect_mcp: { server: notes, method: tools/list }
    label: listed
  - expect_mcp: { server: notes, method: tools/call, absent: true }
    label: not_called
