description: Bad JSON over HTTP+SSE is refused, and the same session goes on.
kind: tolerance
front: sse
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - send_raw: '{"jsonrpc": "2.0", "id": 1, "meth'
  - expect_reply: { outcome: refused }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
