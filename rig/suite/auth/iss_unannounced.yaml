# Conformance: auth/iss-unexpected
description: A code with a wrong `iss` is not redeemed, even if the issuer does not announce that parameter.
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
      callback_patch: { iss: "{{origin}}/other" }
    ready: false
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, oauth: { step: callback } }
    label: called_back
  # Time to go on, for a client that would.
  - pause: 4s
  - expect_mcp: { server: notes, oauth: { step: token }, absent: true }
    label: code_unused
