description: The authorization request and the token request each name the server as their `resource`.
kind: requirement
spec: 2025-11-25 basic/authorization#resource-parameter-implementation
level: { 2025-06-18: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: true
    ready: false
steps:
  - do: authorize
    label: signed_in
  # The fixture refuses the name of another server.
  - expect_mcp: { server: notes, oauth: { step: authorize, fields: { resource: { $regex: '^[^#]+$' } }, refused: false } }
    label: in_authorization
  - expect_mcp: { server: notes, oauth: { step: token, fields: { resource: { $regex: '^[^#]+$' } }, refused: false } }
    label: in_token_request
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
