description: The gateway's health report follows a server's death, and still shows the other as connected.
kind: tolerance
level: none
spec: 2025-11-25 architecture#host
protocol: strict
extends: _two_servers.yaml
wait: 5s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - do: { action: see_connected, server: notes }
    label: shown_as_connected
  - server: { name: notes, stop: true }
  - do: { action: see_failed, server: notes }
    label: shown_as_failed
  - do: { action: see_connected, server: healthy }
    label: other_connected
