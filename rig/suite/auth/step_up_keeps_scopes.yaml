description: When a 403 names only the scope that is lacking, the client asks for its earlier scopes too.
kind: requirement
spec: 2026-07-28 basic/authorization#step-up-authorization-flow
level: { 2026-07-28: should }
protocol: strict
servers:
  notes:
    transport: http
    revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
    oauth: { scopes: [notes.read], tool_scopes: { write: [notes.write] } }
    ready: false
    tools: [{ name: write, description: Writes a note., result: note kept }]
model:
  # Whether the model is offered the tool is the point of tools_after_sign_in.
  - call: { server: notes, tool: write, force: true }
  - { say: Writing over, optional: true }
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - prompt: note my day
    label: asked
  - expect_mcp: { server: notes, http: { status: 403 } }
    label: refused
  - do: accept_sign_in
    label: accepted
  - expect_mcp:
      server: notes
      oauth: { step: authorize, scopes: [notes.read, notes.write] }
      after: { http: { status: 403 } }
      wait: 15s
    label: union
