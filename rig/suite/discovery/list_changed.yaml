description: After notifications/tools/list_changed the model gets the new tool and loses the removed one.
kind: tolerance
servers:
  shifting:
    tools:
      - { name: retired, description: Is about to go. }
      - { name: lasting, description: Stays. }
model:
  - say: First answer
  - say: Second answer
steps:
  - server:
      name: shifting
      set_tools: [{ name: lasting, description: Stays. }, { name: fresh, description: Has just come. }]
  - prompt: a turn in which to catch up
  - expect_mcp: { server: shifting, sent: { result: { tools: { $contains: { name: fresh } } } }, wait: 15s }
    label: listed_again
  - prompt: what is there now
  - expect_model: { offers: { server: shifting, tool: fresh } }
  - expect_model: { omits: { server: shifting, tool: retired } }
