description: When a server refuses 2026-07-28 and names an older revision that it supports, the client goes on in that one.
# No SHOULD, since the page on stdio also says not to fall back after this error.
kind: tolerance
level: none
spec: 2026-07-28 basic/versioning#protocol-version-negotiation
protocol: strict
requires: [stateless]
wait: 15s
servers:
  behind:
    revisions: "2025-06-18"
    preset: echo
    ready: false
    faults:
      - method: server/discover
        error: { code: -32022, message: Unsupported protocol version, data: { supported: ["2025-06-18"], requested: "2026-07-28" } }
        optional: true
steps:
  - expect_mcp: { server: behind, method: tools/list, after: { method: initialize } }
    label: older_version_used
