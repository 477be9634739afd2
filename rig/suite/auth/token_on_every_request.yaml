description: Each request of a session has the token, also any that opens its stream or ends it.
kind: requirement
spec: 2025-11-25 basic/authorization#token-requirements
level: { 2025-03-26: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: true
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - do: quit
    label: quit
  - expect_exit: 0
    label: exited
  - expect_mcp:
      server: notes
      http: {}
      headers: { mcp-session-id: { $absent: false }, authorization: { $absent: true } }
      absent: true
    label: all_have_it
