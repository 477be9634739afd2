description: A call that the user denies never reaches the server, and the next prompt works.
kind: requirement
level: should
spec: 2025-11-25 server/tools#user-interaction-model
protocol: strict
approval: ask
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - { say: Then I will not, optional: true }
  - say: Second answer
steps:
  - prompt: read the note
  - do: deny
    label: denied
  - prompt: and now something else
  - expect_text: Second answer
    label: answer_shown
  - expect_mcp: { server: notes, method: tools/call, absent: true }
    label: not_called
