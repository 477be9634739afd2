# Conformance: auth/metadata-var2
description: >-
  If the 401 names no metadata, the client tries the well-known URI for the server's path, and then that at the
  root.
kind: requirement
spec: 2025-11-25 basic/authorization#protected-resource-metadata-discovery-requirements
level: { 2025-11-25: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { resource_metadata: well-known, resource_metadata_patch: { resource: "{{origin}}" } }
    ready: false
    faults:
      - { path: /.well-known/oauth-protected-resource/mcp, status: 404 }
# The section does not say that a client accepts the origin as the resource, so the sign-in need not succeed.
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, fault: 1 }
    label: path_tried
  - expect_mcp:
      server: notes
      oauth: { step: resource_metadata, path: /.well-known/oauth-protected-resource }
      after: { fault: 1 }
    label: found
