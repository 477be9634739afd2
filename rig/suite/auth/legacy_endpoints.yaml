# Conformance: auth/2025-03-26-oauth-endpoint-fallback
# That revision demands it, but later revisions forbid a sign-in without metadata that shows support for PKCE.
description: A server of 2025-03-26 has no metadata at all. The client uses `/register`, `/authorize` and `/token`.
kind: disputed
spec: 2025-03-26 basic/authorization#fallbacks-for-servers-without-metadata-discovery
level: none
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { resource_metadata: absent, callback_patch: { iss: null } }
    ready: false
    revisions: 2025-03-26
    faults:
      - { path: /.well-known/oauth-authorization-server, status: 404 }
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: token, refused: false }, after: { fault: 1 } }
    label: redeemed
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
