description: The status view shows a server that died at start as failed, and its sibling as connected.
kind: tolerance
servers:
  broken:
    faults:
      - { at: start, crash: 1 }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - expect_mcp: { server: broken, fault: 1 }
  - do: { action: see_connected, server: healthy }
  - do: { action: see_failed, server: broken }
