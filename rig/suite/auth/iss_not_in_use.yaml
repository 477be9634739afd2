# Conformance: auth/iss-not-advertised
description: A code without `iss` is redeemed if the issuer does not announce that parameter.
kind: requirement
spec: 2026-07-28 basic/authorization#authorization-response-validation
level: { 2026-07-28: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth:
      server_metadata_patch: { authorization_response_iss_parameter_supported: null }
      callback_patch: { iss: null }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, oauth: { step: token, refused: false } }
    label: redeemed
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
