# Conformance: auth/2025-03-26-oauth-metadata-backcompat
description: A server of 2025-03-26 has no resource metadata. The client finds the issuer's at the root of that server.
kind: requirement
spec: 2025-03-26 basic/authorization#authorization-base-url
level: { 2025-03-26: must, 2025-06-18: none }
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
