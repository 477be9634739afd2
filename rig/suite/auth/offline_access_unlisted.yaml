# Conformance: auth/offline-access-not-supported
description: The client does not add `offline_access` to its scopes at an issuer that does not list it.
kind: tolerance
spec: 2026-07-28 basic/authorization#refresh-tokens
level: none
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: { scopes: [notes.read], server_metadata_patch: { scopes_supported: [notes.read] } }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { scopes: { $contains: offline_access } }, absent: true }
    label: not_asked
