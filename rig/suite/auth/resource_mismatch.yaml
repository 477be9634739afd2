# Conformance: auth/resource-mismatch
description: If the metadata describes another resource than the server, the client asks for no token for that one.
kind: requirement
spec: 2025-11-25 basic/authorization#resource-parameter-implementation
level: { 2025-06-18: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { resource_metadata_patch: { resource: "{{origin}}/payroll" } }
    ready: false
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, oauth: { step: resource_metadata } }
    label: read
  # Time to go on, for a client that would.
  - pause: 10s
  - expect_mcp: { server: notes, oauth: { step: authorize, fields: { resource: { $contains: payroll } } }, absent: true }
    label: no_foreign_token
