description: The resource's metadata is read where the 401 says, although the well-known URI has a document too.
kind: requirement
spec: 2025-11-25 basic/authorization#protected-resource-metadata-discovery-requirements
level: { 2025-06-18: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { resource_metadata: advertised }
    ready: false
    faults:
      - path: /.well-known/oauth-protected-resource/mcp
        optional: true
        status: 200
        headers: { Content-Type: application/json }
        body: '{"resource": "http://{{headers.host}}/mcp", "authorization_servers": ["http://{{headers.host}}/former"]}'
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: resource_metadata } }
    label: found
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
