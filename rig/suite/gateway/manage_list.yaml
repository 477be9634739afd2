description: The gateway's own list names every server.
kind: tolerance
level: none
spec: 2025-11-25 architecture#host
protocol: strict
extends: _two_servers.yaml
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - do: { action: see_listed, server: notes }
    label: has_notes
  - do: { action: see_listed, server: healthy }
    label: has_healthy
