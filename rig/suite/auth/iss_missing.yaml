# Conformance: auth/iss-supported-missing
description: A code that comes back without the announced `iss` is not redeemed.
kind: requirement
spec: 2026-07-28 basic/authorization#authorization-response-validation
level: { 2026-07-28: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: { callback_patch: { iss: null } }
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
