description: A server that asks for the roots as soon as the handshake is over gets them.
kind: tolerance
level: none
spec: 2025-11-25 client/roots#listing-roots
protocol: strict
requires: [roots]
servers:
  notes:
    preset: echo
    faults:
      - { method: notifications/initialized, request: roots/list }
      # So that the question comes before the tools do.
      - { method: tools/list, delay: 300ms }
steps:
  - expect_mcp: { server: notes, fault: 1 }
    label: asked
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $absent: false } }, wait: 15s }
    label: answered
