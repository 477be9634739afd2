description: mcp-proxy, which gives each stdio server an HTTP endpoint of its own
program: mcp-proxy
version: 0.13.0
package: { pypi: mcp-proxy, python: "3.11" }
cannot:
  aggregation: each server has its own endpoint
  stateless_stdio_front: it does not speak 2026-07-28
  stateless_http_front: it does not speak 2026-07-28
  see_failed: /status says `configured` of every server for as long as it runs
args: [--port, "{{port}}", --named-server-config, mcp-proxy.json]
# It opens its port only after the handshake with every server, so nothing more is waited for.
fronts:
  - { transport: http, path: "/servers/{server}/mcp" }
  - { transport: sse, path: "/servers/{server}/sse" }

settings_file: mcp-proxy.json
files:
  mcp-proxy.json: { mcpServers: {} }
servers:
  key: mcpServers
  stdio: { command: "{{command}}", args: "{{args}}" }

wait: 30s
actions:
  see_listed:
    - probe: /status
    - expect_reply: { path: "server_instances.{{server}}", not_empty: true }
