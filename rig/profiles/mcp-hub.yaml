description: MCP Hub, an aggregator with a REST API beside its MCP endpoint
program: mcp-hub
version: 4.2.1
package: { npm: mcp-hub, node: 18 }
features: [list_changed]
cannot:
  stdio_front: it serves only HTTP+SSE
  http_front: it serves only HTTP+SSE
  stateless_stdio_front: it does not speak 2026-07-28
  stateless_http_front: it does not speak 2026-07-28
args: [--port, "{{port}}", --config, "{{project}}/mcp-hub.json"]
fronts:
  # Despite its path, this is the older HTTP+SSE.
  - { transport: sse, path: /mcp, tool_name: "{server}__{tool}" }

settings_file: mcp-hub.json
files:
  mcp-hub.json: { mcpServers: {} }
  # Without a catalog that is still fresh, it tries to download one at each start.
  ~/.local/share/mcp-hub/cache/registry.json:
    registry: { servers: [{ id: none }] }
    lastFetchedAt: 32503680000000
    serverDocumentation: {}
servers:
  key: mcpServers
  stdio: { command: "{{command}}", args: "{{args}}" }
  http: { url: "{{url}}" }
  sse: { url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }

wait: 30s
ready:
  input:
    # The port opens before the servers are connected, and before /mcp exists.
    - wait: { shows: servers started successfully }
actions:
  see_connected:
    - probe: /api/health
    - expect_reply: { path: servers, contains: { name: "{{server}}", status: connected }, poll: 50ms }
  see_failed:
    - probe: /api/health
    - expect_reply: { path: servers, contains: { name: "{{server}}", status: disconnected }, poll: 50ms }
  see_listed:
    - probe: /api/servers
    - expect_reply: { path: servers, contains: { name: "{{server}}" } }
  remove_server:
    - probe: { path: "/api/servers/stop?disable=true", body: { server_name: "{{server}}" } }
  reconnect:
    # `start` alone does nothing while it takes the server for connected.
    - probe: { path: /api/servers/stop, body: { server_name: "{{server}}" } }
    - probe: { path: /api/servers/start, body: { server_name: "{{server}}" } }
