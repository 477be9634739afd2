description: >-
  A server that always answers 2024-11-05, and sends an `initialized` notification that nobody
  asked for, still has its tool listed.
servers:
  old: { preset: [cyclic-schema, sloppy] }
steps:
  - expect_mcp: { server: old, sent: { method: notifications/initialized } }
  - expect_mcp: { server: old, sent: { result: { protocolVersion: "2024-11-05" } } }
  - do: list_tools
  - expect_text: tool_with_cyclic_schema
