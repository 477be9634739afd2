description: An access token that stopped working between two launches is refreshed, with no new sign-in.
kind: tolerance
spec: 2025-11-25 basic/authorization#token-handling
level: none
protocol: strict
requires: [oauth_refresh]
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
  - server: { name: notes, expire_tokens: true }
    label: expired
  - launch: {}
    label: launched
  - expect_mcp: { server: notes, oauth: { step: refresh, refused: false }, wait: 20s }
    label: refreshed
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed_again
  - expect_mcp: { server: notes, oauth: { step: authorize }, absent: true }
    label: no_sign_in
