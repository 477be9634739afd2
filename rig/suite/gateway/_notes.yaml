# Some gateways ask every server for resources and prompts. Having both leaves that fault to `upstream_handshake` alone.
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    resources: []
    prompts: []
