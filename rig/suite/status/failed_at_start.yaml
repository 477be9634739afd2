description: The status view shows a server that died at start as failed, and its sibling as connected.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
servers:
  broken:
    faults:
      - { at: start, crash: 1 }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
steps:
  - expect_mcp: { server: broken, fault: 1 }
    label: fault_fired
  - do: { action: see_connected, server: healthy }
    label: shown_as_connected
  - do: { action: see_failed, server: broken }
    label: shown_as_failed
