description: At its next launch the client uses the server again, with no new sign-in.
kind: tolerance
spec: 2025-11-25 basic/authorization#token-theft
level: none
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
  - launch: {}
    label: launched
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed_again
  - expect_mcp: { server: notes, oauth: { step: authorize }, absent: true }
    label: no_sign_in
