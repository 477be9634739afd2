description: A server that dies at every start is restarted with pauses or given up on, not started over and over.
kind: tolerance
level: none
spec: 2026-07-28 basic/transports/stdio#unexpected-termination
protocol: warn # the server never lives to read a message
servers:
  broken:
    faults:
      - { at: start, crash: 1 }
steps:
  - expect_mcp: { server: broken, fault: 1 }
    label: fault_fired
  - pause: 3s # the time in which the starts are counted
  - expect_mcp: { server: broken, process: started, count: { max: 12 } }
    label: no_loop
