description: A client on the user's machine registers with the `application_type` `native`.
kind: requirement
spec: 2026-07-28 basic/authorization/client-registration#application-type-and-redirect-uri-constraints
level: { 2026-07-28: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: true
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { step: register, fields: { application_type: native } }, wait: 2s }
    label: native
