description: >-
  When its access token stops working in mid-chat, the client uses the refresh token, at the latest for the next
  call, and does not send the user to sign in again.
kind: tolerance
spec: 2025-11-25 basic/authorization#token-handling
level: none
protocol: strict
servers:
  notes:
    transport: http
    oauth: true
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, nth: 1, expire_token: true }
model:
  # Whether the model is offered the tool is the point of tools_after_sign_in.
  - call: { server: notes, tool: read, force: true }
  - say: First answer
  - call: { server: notes, tool: read, force: true }
  - say: All done
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - prompt: read the note
    label: asked
  - prompt: read it again
    label: asked_again
  - expect_model: { tool_result: the note says hi }
    label: works_after_refresh
  - expect_mcp: { server: notes, oauth: { step: refresh, refused: false }, after: { fault: 1 }, wait: 1s }
    label: refreshed
  - expect_mcp: { server: notes, oauth: { step: authorize }, count: 1 }
    label: one_sign_in
