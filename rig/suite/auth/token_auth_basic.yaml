# Conformance: auth/token-endpoint-auth-basic
description: Where the issuer takes a secret only as Basic credentials, the client sends the one it was issued so.
kind: tolerance
spec: 2025-11-25 basic/authorization#dynamic-client-registration
level: none
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { authentication: client_secret_basic }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: token, authentication: client_secret_basic, refused: false } }
    label: method
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
