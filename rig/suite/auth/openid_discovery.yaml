# Conformance: auth/metadata-var1
description: An issuer without OAuth metadata is found by OpenID Connect Discovery, which is tried second.
kind: requirement
spec: 2025-11-25 basic/authorization#authorization-server-metadata-discovery
level: { 2025-11-25: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { discovery: openid, resource_metadata: well-known }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp:
      server: notes
      oauth: { step: server_metadata }
      after: { http: { path: /.well-known/oauth-authorization-server } }
    label: found
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
