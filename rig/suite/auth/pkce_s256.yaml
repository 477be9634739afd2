description: The client chooses S256 for PKCE, although the issuer lists `plain` first.
kind: requirement
spec: 2025-11-25 basic/authorization#authorization-code-protection
level: { 2025-03-26: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { server_metadata_patch: { code_challenge_methods_supported: [plain, S256] } }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: authorize, fields: { code_challenge_method: S256 } } }
    label: s256
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
