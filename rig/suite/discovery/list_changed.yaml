description: >-
  After notifications/tools/list_changed the model gets the new tool, keeps the unchanged one and loses the removed
  one.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#list-changed-notification
protocol: strict
servers:
  shifting:
    tools:
      - { name: retired, description: Is about to go. }
      - { name: lasting, description: Stays. }
model:
  - say: First answer
  - { say: Second answer, delay: 300ms }
  - call: { server: shifting, tool: fresh }
  - say: All done
steps:
  - server:
      name: shifting
      set_tools: [{ name: lasting, description: Stays. }, { name: fresh, description: Has just come. }]
  - prompt: a turn in which to catch up
  - expect_mcp: { server: shifting, sent: { result: { tools: { $contains: { name: fresh } } } }, wait: 15s }
    label: listed_again
  # That the list was sent does not mean that the client has stored it.
  - prompt: a turn in which to store them
  - prompt: what is there now
  - expect_model: { offers: { server: shifting, tool: fresh } }
    label: new_offered
  - expect_model: { omits: { server: shifting, tool: retired } }
    label: removed_gone
  - expect_model: { offers: { server: shifting, tool: lasting } }
    label: unchanged_kept
  - expect_model: { tool_result: called fresh }
    label: new_called
