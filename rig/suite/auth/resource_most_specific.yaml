description: The `resource` is the server's whole URL, with its path, as the metadata has it.
kind: requirement
spec: 2025-11-25 basic/authorization#canonical-server-uri
level: { 2025-06-18: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: true
    ready: false
    http: { path: /team/mcp }
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: authorize, fields: { resource: "{{server.notes.url}}" } } }
    label: whole_url
  - expect_mcp: { server: notes, oauth: { step: token, fields: { resource: "{{server.notes.url}}" } } }
    label: same_for_token
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
