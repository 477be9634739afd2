# yaml-language-server: $schema=../schemas/mcp-rig-case.json
description: A call goes from the model to the server, and its result comes back.
# Without this line the case runs on any client that `--client` names.
clients: [reference]
# The MCP servers that the rig plays. `mcp-rig list --presets` shows ready-made ones.
servers:
  calc:
    tools:
      - name: add
        description: Adds two numbers.
        inputSchema: { type: object, properties: { a: { type: number }, b: { type: number } } }
        result: The sum is 5
# What the model answers, one entry for each request.
model:
  - call: { server: calc, tool: add, arguments: { a: 2, b: 3 } }
  - say: Finished adding
steps:
  - prompt: add two and three
  # What the server got, what the model got, and what the user sees.
  - expect_mcp: { server: calc, method: tools/call, params: { arguments: { a: 2, b: 3 } } }
  - expect_model: { tool_result: The sum is 5 }
  - expect_text: Finished adding
