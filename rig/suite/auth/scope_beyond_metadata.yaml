description: The client asks for the scope that the 401 names, although no metadata lists it.
kind: requirement
spec: 2025-11-25 basic/authorization#scope-selection-strategy
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth:
      scopes: [notes.team]
      resource_metadata_patch: { scopes_supported: [notes.read] }
      server_metadata_patch: { scopes_supported: [notes.read] }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { step: authorize, scopes: { $contains: notes.team } }, wait: 2s }
    label: asked
