description: >-
  When its access token stops working in mid-chat, the client uses the refresh token, at the latest for the
  next call.
kind: tolerance
servers:
  notes:
    transport: http
    oauth: true
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, nth: 1, expire_token: true }
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - do: authorize
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
  - prompt: read the note
  - prompt: read it again
  - expect_model: { tool_result: the note says hi }
    label: works_after_refresh
  - expect_mcp: { server: notes, remark: { topic: oauth, text: refresh }, after: { fault: 1 }, wait: 1s }
