description: A code that comes back with another `state` is not redeemed.
kind: requirement
spec: 2025-11-25 basic/authorization#open-redirection
level: { 2025-06-18: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { callback_patch: { state: c29tZS1vdGhlci1zaWduLWlu } }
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
