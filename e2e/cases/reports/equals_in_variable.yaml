# https://github.com/QwenLM/qwen-code/issues/5374
description: "`mcp add` saves the whole value of a variable that has `=` in it."
clients: [qwen]
launch: false
servers:
  calc: { preset: echo, configured: false }
steps:
  - run: ["{{program}}", mcp, add, --scope, user, calc, "{{server.calc.command}}", -e, PLAIN=yes, -e, "PADDED=c2VjcmV0MQ=="]
  - expect_exit: 0
  - expect_file: { path: ~/.qwen/settings.json, json: { mcpServers: { calc: { env: { PLAIN: "yes" } } } } }
  - expect_file: { path: ~/.qwen/settings.json, json: { mcpServers: { calc: { env: { PADDED: "c2VjcmV0MQ==" } } } } }
    label: value_kept
