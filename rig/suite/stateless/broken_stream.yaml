description: When a call's stream ends before its reply, the client neither waits nor tries to resume it, and the next call works.
kind: tolerance
level: none
spec: 2026-07-28 basic/transports/streamable-http#receiving-messages
protocol: strict
wait: 15s
servers:
  notes:
    transport: http
    revisions: "2026-07-28"
    tools:
      - { name: flaky, description: Loses its stream. }
      - { name: read, description: Reads the note., result: the note says hi }
    faults: [{ tool: flaky, nth: 1, drop_stream: true }]
model:
  - call: { server: notes, tool: flaky }
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: use both
  - expect_mcp: { server: notes, fault: 1 }
    label: reached
  - expect_model: { tool_result: the note says hi }
    label: goes_on
  - expect_mcp: { server: notes, http: { method: GET, path: /mcp }, after: { fault: 1 }, absent: true }
    label: not_resumed
