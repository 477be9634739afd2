description: A client id from the settings is used before any other way to get one.
kind: requirement
spec: 2025-11-25 basic/authorization#client-registration-approaches
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { client_id: notes-app, client_given: true, client_documents: true }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: authorize, fields: { client_id: notes-app } } }
    label: own_id
  - expect_mcp: { server: notes, oauth: { step: register }, absent: true }
    label: not_registered
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
