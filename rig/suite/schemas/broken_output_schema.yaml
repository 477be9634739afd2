description: An outputSchema with a reference that leads nowhere costs at most its own tool.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#output-schema
protocol: strict
servers:
  notes:
    tools:
      - { name: read, description: Reads the note., result: the note says hi }
      - name: search
        description: Searches the archive.
        outputSchema: { type: object, properties: { hit: { $ref: "#/$defs/Missing" } } }
      - { name: later, description: Comes last in the list., result: hello from the end }
model:
  - call: { server: notes, tool: read }
  - call: { server: notes, tool: later }
  - say: All done
steps:
  - prompt: use the other two
  - expect_model: { tool_result: the note says hi }
    label: earlier_tool_works
  - expect_model: { tool_result: hello from the end }
    label: later_tool_works
