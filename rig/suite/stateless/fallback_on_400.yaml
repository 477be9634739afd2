description: Over HTTP, a 400 with no body, or with an error that is not one of 2026-07-28, leads to initialize.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/streamable-http#backward-compatibility
protocol: strict
requires: [stateless]
wait: 15s
servers:
  bare:
    transport: http
    preset: echo
    ready: false
    faults: [{ method: server/discover, status: 400, optional: true }]
  wordy:
    transport: http
    preset: echo
    ready: false
    faults:
      - method: server/discover
        status: 400
        headers: { content-type: application/json }
        body: '{"jsonrpc": "2.0", "id": null, "error": {"code": -32000, "message": "No session has begun"}}'
        optional: true
steps:
  - expect_mcp: { server: bare, method: tools/list, after: { method: initialize } }
    label: after_no_body
  - expect_mcp: { server: wordy, method: tools/list, after: { method: initialize } }
    label: after_older_error
