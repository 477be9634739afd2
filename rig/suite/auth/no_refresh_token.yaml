description: The client works with an access token that comes without a refresh token.
kind: requirement
spec: 2026-07-28 basic/authorization#refresh-tokens
level: { 2026-07-28: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: { refresh: false, server_metadata_patch: { grant_types_supported: [authorization_code, refresh_token] } }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
