# Conformance: auth/scope-retry-limit
description: If each new token gets a 403 for its scope as well, the client signs in no more than five times.
kind: requirement
spec: 2025-11-25 basic/authorization#step-up-authorization-flow
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { scopes: [notes.read] }
    ready: false
    faults:
      - http: POST
        status: 403
        headers: { WWW-Authenticate: 'Bearer error="insufficient_scope", scope="notes.read notes.admin"' }
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, fault: 1 }
    label: refused
  # Time for a loop to show.
  - pause: 8s
  - expect_mcp: { server: notes, oauth: { step: authorize }, count: { min: 1, max: 5 } }
    label: few_sign_ins
