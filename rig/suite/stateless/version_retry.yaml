description: Over HTTP, a first request that is refused with a list of versions that has 2026-07-28 is sent again, without initialize.
kind: tolerance
level: none
spec: 2026-07-28 basic/versioning#protocol-version-negotiation
protocol: strict
wait: 15s
servers:
  fleet:
    transport: http
    revisions: "2026-07-28"
    preset: echo
    ready: false
    faults:
      - nth: 1
        error: { code: -32022, message: Unsupported protocol version, data: { supported: ["2026-07-28"], requested: "2026-07-28" } }
steps:
  - expect_mcp: { server: fleet, sent: { result: { tools: [{ name: echo }] } }, after: { fault: 1 } }
    label: retried
  - expect_mcp: { server: fleet, method: initialize, absent: true }
    label: no_fallback
