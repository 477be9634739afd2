extends: _base.yaml
description: An extension is installed from a folder with the user's consent, brings its server, and can be removed.
launch: false
servers:
  charts: { preset: echo, configured: false }
files:
  pilot/gemini-extension.json: |
    { "name": "pilot", "version": "1.2.0", "mcpServers": { "charts": { "command": "{{server.charts.command}}" } } }
steps:
  - run: { command: ["{{program}}", extensions, install, "{{project}}/pilot"], stdin: "y\n" }
  - expect_exit: 0
  - expect_file: { path: ~/.gemini/extensions/pilot/gemini-extension.json, json: { version: 1.2.0 } }
  - launch
  - expect_mcp: { server: charts, method: tools/list }
  - do: quit
  - expect_exit: 0
  - run: ["{{program}}", extensions, uninstall, pilot]
  - expect_exit: 0
  - expect_file: { path: ~/.gemini/extensions/pilot, absent: true }
