# Conformance: auth/pre-registration
description: Where a client cannot register itself, it signs in with the id and the secret from its settings.
kind: requirement
spec: 2025-11-25 basic/authorization#preregistration
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { registration: false, client_id: notes-app, client_secret: c2VjcmV0LXdvcmQ=, client_given: true }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp:
      server: notes
      oauth: { step: token, fields: { client_id: notes-app, client_secret: c2VjcmV0LXdvcmQ= }, refused: false }
    label: secret_sent
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
