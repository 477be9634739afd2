description: A client that reconnects by itself can use a server again after it has died.
kind: tolerance
requires: [reconnect]
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - server: { name: notes, crash: 1 }
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
