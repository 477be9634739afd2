# Conformance: auth/scope-step-up
# https://github.com/anthropics/claude-code/issues/44652
# https://github.com/openai/codex/issues/20518
description: A 403 that asks for another scope leads to a second sign-in, for that scope.
kind: requirement
spec: 2025-11-25 basic/authorization#step-up-authorization-flow
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    transport: http
    oauth: { scopes: [notes.read], tool_scopes: { write: [notes.read, notes.write] } }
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
    label: stepped_up
  - expect_mcp: { server: notes, oauth: { step: token, refused: false }, after: { http: { status: 403 } } }
    label: redeemed
