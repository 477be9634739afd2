# Conformance: auth/metadata-issuer-mismatch
description: Metadata that names another issuer than the one it was fetched for is not used.
kind: requirement
spec: 2026-07-28 basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery
level: { 2026-07-28: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth:
      server_metadata_patch: { issuer: "{{origin}}/other", authorization_response_iss_parameter_supported: null }
      callback_patch: { iss: null }
    ready: false
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, oauth: { step: server_metadata } }
    label: read
  # Time to go on, for a client that would.
  - pause: 10s
  - expect_mcp: { server: notes, oauth: { path: { $regex: '^/(register|authorize|token)$' } }, absent: true }
    label: stopped
