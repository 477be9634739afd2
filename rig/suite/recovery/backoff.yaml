description: >-
  The client retries a server that dies at start at least three times, with growing pauses. Many clients try
  once or twice.
kind: disputed
level: none
spec: 2026-07-28 basic/transports/stdio#unexpected-termination
servers:
  broken:
    faults:
      - { at: start, crash: 1 }
steps:
  - expect_mcp: { server: broken, process: started, count: { min: 4 }, gaps: { growing: true }, wait: 10s }
    label: backs_off
