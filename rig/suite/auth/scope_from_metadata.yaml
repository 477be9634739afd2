# Conformance: auth/scope-from-scopes-supported
description: If the 401 names no scope, the client asks for all that the resource's metadata lists.
kind: requirement
spec: 2025-11-25 basic/authorization#scope-selection-strategy
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { resource_metadata_patch: { scopes_supported: [notes.read, notes.write] } }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { step: authorize, scopes: [notes.read, notes.write] }, wait: 2s }
    label: all_of_them
