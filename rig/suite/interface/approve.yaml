description: >-
  A call waits for the user, and goes through once when it is approved. The keyboard then belongs to the
  prompt again.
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
  - say: First answer
  - say: Second answer
steps:
  - prompt: read the note
  - pause: 1s # in which a client that does not wait makes the call
  - do: approve
    label: asked
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - prompt: and now something else
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
  - expect_text: Second answer
    label: answer_shown
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the note says hi }] } }, since: asked, wait: 1s }
    label: waited
