# https://github.com/anthropics/claude-code/issues/16728
extends: ../clients/round_trip.yaml
description: A project's empty list of servers does not hide the user's.
clients: [claude]
merge:
  ~/.claude.json: { projects: { "{{project}}": { mcpServers: {} } } }
files:
  .mcp.json: '{ "mcpServers": {} }'
steps:
  - expect_file: { path: ~/.claude.json, json: { projects: { "{{project}}": { mcpServers: { $equals: {} } } } } }
  - prompt: add them please
  - expect_model: { offers: { server: calc, tool: add } }
  - expect_mcp: { server: calc, method: tools/call, params: { name: add } }
  - expect_model: { tool_result: sum is 5 }
  - expect_text: Finished adding
