# Conformance: auth/metadata-var3
description: For an issuer with a path, the client tries the three well-known URIs in their order, and uses the last.
kind: requirement
spec: 2025-11-25 basic/authorization#authorization-server-metadata-discovery
level: { 2025-11-25: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { discovery: openid, issuer_path: /tenant, resource_metadata: advertised, client_id: notes-app, client_given: true }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp:
      server: notes
      http: { path: /.well-known/openid-configuration/tenant }
      after: { http: { path: /.well-known/oauth-authorization-server/tenant } }
    label: inserted_second
  - expect_mcp:
      server: notes
      oauth: { step: server_metadata }
      after: { http: { path: /.well-known/openid-configuration/tenant } }
    label: appended_last
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
