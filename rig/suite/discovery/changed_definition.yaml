description: >-
  A tool that keeps its name through notifications/tools/list_changed reaches the model with its new description and
  schema.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#list-changed-notification
protocol: strict
requires: [list_changed]
servers:
  shifting:
    tools:
      - name: find
        description: Finds a book by its title.
        inputSchema: { type: object, properties: { heading: { type: string } } }
model:
  - say: First answer
  - say: Second answer
  - { say: Third answer, delay: 300ms }
  - say: All done
steps:
  - prompt: what is there
  - expect_model: { offers: { server: shifting, tool: find, description: by its title } }
    label: old_description
  - expect_idle
  - server:
      name: shifting
      set_tools:
        - name: find
          description: Finds a book by its writer.
          inputSchema: { type: object, properties: { writer: { type: string } } }
  - prompt: a turn in which to catch up
  - expect_mcp: { server: shifting, sent: { result: { tools: [{ description: Finds a book by its writer. }] } }, wait: 15s }
    label: listed_again
  - prompt: a turn in which to store it
  - prompt: what is there now
  - expect_model: { offers: { server: shifting, tool: find, description: by its writer } }
    label: new_description
  - expect_model: { offers: { server: shifting, tool: find, schema: { properties: { writer: {}, heading: { $absent: true } } } } }
    label: new_schema
