description: After a reconnection, the client uses no cursor of the session before.
kind: requirement
level: { 2024-11-05: must, 2026-07-28: none }
spec: 2025-11-25 server/utilities/pagination#implementation-guidelines
protocol: strict
requires: [pagination]
servers:
  paged:
    preset: many-tools
    count: 2
    pages: [{ size: 1, next_cursor: "of-session-{{session}}" }]
model:
  - say: First answer
  - say: Second answer
steps:
  - prompt: greet me
  - expect_mcp: { server: paged, sent: { result: { tools: [{ name: tool_00002 }] } } }
    label: first_listing
  # The server refuses another session's cursor. This holds to the end of the case.
  - expect_mcp: { server: paged, sent: { error: { code: -32602 } }, absent: true }
    label: no_stale_cursor
  - do: reconnect
    label: reconnected
  - prompt: greet me again
  - expect_model: { offers: { server: paged, tool: tool_00002 } }
    label: listed_anew
