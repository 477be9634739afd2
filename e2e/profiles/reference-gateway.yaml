description: The reference gateway of this repository
program: reference-gateway
version: 0.1.0
features: [list_changed]
args: [gateway.json]
fronts:
  - { transport: http, args: [--port, "{{port}}"], tool_name: "{server}__{tool}" }
  - { transport: sse, args: [--port, "{{port}}"], tool_name: "{server}__{tool}" }
  - { transport: stdio, tool_name: "{server}__{tool}" }
  - { transport: http, stateless: true, args: [--port, "{{port}}"], tool_name: "{server}__{tool}" }
  - { transport: stdio, stateless: true, tool_name: "{server}__{tool}" }

settings_file: gateway.json
files:
  gateway.json: { servers: {} }
servers:
  key: servers
  stdio: { transport: stdio, command: "{{command}}", args: "{{args}}" }
  http: { transport: http, url: "{{url}}" }
  sse: { transport: sse, url: "{{url}}" }
  timeout: { entry: { timeout_ms: "{{timeout_ms}}" } }

actions:
  see_connected:
    - probe: /health
    - expect_reply: { path: "servers.{{server}}", equals: connected, poll: 50ms }
  see_failed:
    - probe: /health
    - expect_reply: { path: "servers.{{server}}", equals: failed, poll: 50ms }
  see_listed:
    - call_tool: list_servers
    - expect_reply: { path: "result.structuredContent.servers.{{server}}", not_empty: true }
  add_server:
    - call_tool: { tool: add_server, arguments: { name: "{{server}}", transport: stdio, command: "{{command}}" } }
  remove_server:
    - call_tool: { tool: remove_server, arguments: { name: "{{server}}" } }
  reconnect:
    - call_tool: { tool: reconnect_server, arguments: { name: "{{server}}" } }
