# Conformance: auth/scope-omitted-when-undefined
description: >-
  If neither the 401 nor the resource's metadata names a scope, the client asks for none, whatever the issuer has.
kind: requirement
spec: 2025-11-25 basic/authorization#scope-selection-strategy
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { server_metadata_patch: { scopes_supported: [mail.read, notes.admin] } }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { step: authorize, scopes: [] }, wait: 2s }
    label: no_scope
