description: An error that comes back with a wrong `iss` is not shown, nor is its description.
kind: requirement
spec: 2026-07-28 basic/authorization#authorization-response-validation
level: { 2026-07-28: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: { deny: true, callback_patch: { iss: "{{origin}}/other", error: quartzlantern, error_description: quartzlantern } }
    ready: false
steps:
  - do: start_sign_in
    label: started
  - expect_mcp: { server: notes, oauth: { step: callback } }
    label: called_back
  # Time to go on, for a client that would.
  - pause: 4s
  - expect_no_text: quartzlantern
    label: not_shown
