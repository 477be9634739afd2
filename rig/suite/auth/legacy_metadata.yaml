# Conformance: auth/2025-03-26-oauth-metadata-backcompat
# No rule, since the sign-in comes before the client can know that the server is of that revision.
description: A server of 2025-03-26 has no resource metadata. The client finds the issuer's at the root of that server.
kind: tolerance
spec: 2025-03-26 basic/authorization#authorization-base-url
level: none
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { resource_metadata: absent }
    ready: false
    revisions: 2025-03-26
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: server_metadata, path: /.well-known/oauth-authorization-server } }
    label: found
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
