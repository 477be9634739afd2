description: After one call is approved, the user can still deny the next call of the same tool.
kind: requirement
level: should
spec: 2025-11-25 server/tools#user-interaction-model
protocol: strict
approval: ask
servers:
  notes: { preset: echo }
model:
  - call: { server: notes, tool: echo, arguments: { text: heron } }
  - say: First answer
  - call: { server: notes, tool: echo, arguments: { text: plover } }
  - { say: Then I will not, optional: true }
steps:
  - prompt: echo the first
  - do: approve
    label: approved
  - expect_model: { tool_result: heron }
    label: result_arrives
  - prompt: echo the second
  - do: deny
    label: asked_again
  - expect_mcp: { server: notes, method: tools/call, params: { arguments: { text: plover } }, absent: true }
    label: not_called
