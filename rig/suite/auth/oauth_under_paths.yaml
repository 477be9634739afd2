description: >-
  Sign-in works when the server and the issuer are under paths, and the metadata is only where the 401 says.
kind: requirement
spec: 2025-11-25 basic/authorization
servers:
  notes:
    preset: echo
    transport: http
    http: { path: /team/mcp }
    oauth: { issuer_path: /tenant, resource_metadata: advertised }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
