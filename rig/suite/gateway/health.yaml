description: The gateway's health report follows a server's death, and still shows the other as connected.
kind: tolerance
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - initialize
  - list_tools
  - do: { action: see_connected, server: notes }
  - server: { name: notes, stop: true }
  - do: { action: see_failed, server: notes }
    label: shown_as_failed
  - do: { action: see_connected, server: healthy }
