description: When its client cancels a call, the gateway tells the server, and goes on.
kind: tolerance
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ method: tools/call, nth: 1, late: true }]
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read, id: 7, as: unwanted }
  - expect_mcp: { server: notes, fault: 1 }
  - notify: { method: notifications/cancelled, params: { requestId: 7 } }
  - expect_mcp: { server: notes, method: notifications/cancelled }
    label: server_told
  # The server sends this only once the cancellation has named its own id for the call.
  - expect_mcp: { server: notes, sent: { result: { content: [{ text: the note says hi }] } } }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
