description: Of the versions that server/discover offers, the client takes the one that it knows, though a newer one comes first.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
wait: 15s
servers:
  ahead:
    revisions: "2026-07-28"
    preset: echo
    ready: false
    faults: [{ method: server/discover, patch: { supportedVersions: ["2099-01-01", "2026-07-28"] }, optional: true }]
steps:
  - expect_mcp: { server: ahead, method: tools/list, params: { _meta: { io.modelcontextprotocol/protocolVersion: "2026-07-28" } } }
    label: known_version_used
