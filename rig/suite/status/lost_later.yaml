description: A server that has died and does not come back is no longer shown as connected.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
servers:
  notes: { preset: echo }
steps:
  - do: see_connected
    label: shown_as_connected
  - server: { name: notes, stop: true }
  - expect_mcp: { server: notes, process: exited }
    label: server_ended
  - do: see_failed
    label: shown_as_failed
