# yaml-language-server: $schema=../schemas/mcp-rig-case.json
description: A server's tool is listed at the gateway, and a call goes through it and back.
# Without this line the case runs on any client that `--client` names.
clients: [reference-gateway]
# The MCP servers behind the gateway, which the rig plays.
servers:
  calc:
    tools: [{ name: add, description: Adds two numbers., result: The sum is 5 }]
# The rig is also the gateway's client.
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: calc, tool: add }] }
  - call_tool: { server: calc, tool: add, arguments: { a: 2, b: 3 } }
  - expect_reply: The sum is 5
  - expect_mcp: { server: calc, method: tools/call, params: { arguments: { a: 2, b: 3 } } }
