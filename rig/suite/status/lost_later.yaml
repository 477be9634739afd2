description: A server that has died and does not come back is no longer shown as connected.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
servers:
  notes: { preset: echo }
steps:
  - do: see_connected
  - server: { name: notes, stop: true }
  - expect_mcp: { server: notes, process: exited }
  - do: see_failed
    label: shown_as_failed
