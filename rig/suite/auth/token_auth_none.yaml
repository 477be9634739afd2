# Conformance: auth/token-endpoint-auth-none
description: A client that was issued no secret sends its id to the token endpoint, and no credentials.
kind: tolerance
spec: 2025-11-25 basic/authorization#dynamic-client-registration
level: none
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { authentication: none }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: token, authentication: none, refused: false } }
    label: method
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
