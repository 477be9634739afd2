# Conformance: auth/metadata-default
description: The client signs in with PKCE, and uses the token for a call, in the header and never in a URL.
kind: requirement
spec: 2025-11-25 basic/authorization#token-requirements
level: { 2025-03-26: must }
protocol: strict
servers:
  notes:
    transport: http
    oauth: true
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  # Whether the model is offered the tool is the point of tools_after_sign_in.
  - call: { server: notes, tool: read, force: true }
  - say: All done
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - prompt: read the note
    label: asked
  - expect_model: { tool_result: the note says hi }
    label: called
  - expect_mcp: { server: notes, oauth: { step: token, fields: { code_verifier: { $regex: '^[A-Za-z0-9._~-]{43,128}$' } } } }
    label: verifier
  - expect_mcp: { server: notes, http: { path: { $regex: '\?.*access-' } }, absent: true }
    label: not_in_url
