description: The client does not sign in at an issuer whose metadata lists no PKCE methods.
kind: requirement
spec: 2025-11-25 basic/authorization#authorization-code-protection
level: { 2025-11-25: must }
protocol: strict
each: { discovery: [oauth, openid] }
servers:
  notes:
    preset: echo
    transport: http
    oauth: { discovery: "{{each.discovery}}", server_metadata_patch: { code_challenge_methods_supported: null } }
    ready: false
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, oauth: { step: server_metadata } }
    label: read
  # Time to go on, for a client that would.
  - pause: 10s
  - expect_mcp: { server: notes, oauth: { step: authorize }, absent: true }
    label: stopped
