description: After a sign-in, the model is offered the server's tools in the same chat, and can call them.
kind: tolerance
spec: 2025-11-25 basic/authorization#authorization-flow-steps
level: none
protocol: strict
servers:
  notes:
    transport: http
    oauth: true
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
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
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: once
