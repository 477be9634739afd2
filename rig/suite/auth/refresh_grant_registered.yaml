# Conformance: auth/offline-access-scope
description: A client that uses refresh tokens lists that grant when it registers.
kind: requirement
spec: 2026-07-28 basic/authorization#refresh-tokens
level: { 2026-07-28: should }
protocol: strict
requires: [oauth_refresh]
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: { scopes: [notes.read], server_metadata_patch: { scopes_supported: [notes.read, offline_access] } }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { step: register, fields: { grant_types: { $contains: refresh_token } } }, wait: 2s }
    label: registered
