# Conformance: auth/authorization-server-migration
description: When a server names a new issuer, the client registers there, and shows it no id or token of the old one.
kind: requirement
spec: 2026-07-28 basic/authorization/client-registration#authorization-server-binding
level: { 2026-07-28: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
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
  - server: { name: notes, move_issuer: /second }
    label: moved
  - launch: {}
    label: launched
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, oauth: { step: register, path: /second/register } }
    label: registered_anew
  - expect_mcp: { server: notes, oauth: { step: token, path: /second/token, refused: false } }
    label: redeemed
  # The new issuer refuses all that the old one gave out.
  - expect_mcp: { server: notes, oauth: { path: { $regex: '^/second/(authorize|token)$' }, refused: true }, absent: true }
    label: nothing_reused
