description: A $ref to a URL in a tool's input or output schema is not fetched, whether the client rejects the tool or calls it.
kind: requirement
level: { 2026-07-28: must }
spec: 2026-07-28 basic#ref-resolution
protocol: strict
wait: 15s
servers:
  schemas: { transport: http, configured: false }
  people:
    revisions: ["2025-06-18", "2025-11-25", "2026-07-28"]
    ready: false
    tools:
      - name: greet
        description: Greets a person.
        inputSchema: { type: object, properties: { person: { $ref: "{{server.schemas.url}}/person.json" } } }
        outputSchema: { type: object, properties: { card: { $ref: "{{server.schemas.url}}/card.json" } } }
        result: { content: [{ type: text, text: greeted }], structuredContent: { card: {} } }
model:
  - say: Hello there
  # The client may have rejected the tool.
  - call: { server: people, tool: greet, arguments: { person: { name: Ada } }, force: true }
  - { say: All done, optional: true }
steps:
  - expect_mcp: { server: people, sent: { result: { tools: [{ name: greet }] } } }
    label: listed
  - prompt: a turn in which to catch up
  - prompt: greet Ada
  - expect_mcp: { server: schemas, connection: opened, absent: true }
    label: not_fetched
