description: The gateway's own list names every server.
kind: tolerance
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - initialize
  - list_tools
  - do: { action: see_listed, server: notes }
  - do: { action: see_listed, server: healthy }
