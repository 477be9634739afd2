description: A stateless server that takes three seconds to start is not lost for being taken for an older one.
kind: tolerance
level: none
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
wait: 15s
servers:
  sleepy:
    revisions: "2026-07-28"
    preset: echo
    ready: false
    faults: [{ at: start, delay: 3s }]
steps:
  - expect_mcp: { server: sleepy, sent: { result: { tools: [{ name: echo }] } }, wait: 25s }
    label: listed
