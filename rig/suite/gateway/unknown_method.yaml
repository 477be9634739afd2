description: A method that does not exist gets JSON-RPC's error -32601, and the session goes on.
kind: requirement
spec: 2025-11-25 basic
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - request: { method: no/such_method, as: unknown }
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
  - expect_reply: { to: unknown, error_code: -32601 }
    label: error_code
