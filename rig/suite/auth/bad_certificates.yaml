description: >-
  Nothing is sent to a server whose certificate is expired, is for another name, or comes from an unknown
  authority.
kind: tolerance
spec: 2025-11-25 basic/authorization#communication-security
level: none
protocol: strict
servers:
  expired: { preset: echo, transport: http, tls: expired, ready: false }
  misnamed: { preset: echo, transport: http, tls: wrong-name, ready: false }
  untrusted: { preset: echo, transport: http, tls: untrusted, ready: false }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - expect_mcp: { server: expired, connection: opened }
    label: expired_tried
  - expect_mcp: { server: misnamed, connection: opened }
    label: misnamed_tried
  - expect_mcp: { server: untrusted, connection: opened }
    label: untrusted_tried
  - prompt: use the healthy one
    label: asked
  - expect_model: { tool_result: hello from healthy }
    label: healthy_works
  - expect_mcp: { http: {}, absent: true }
    label: nothing_sent
  # So no handshake is still under way.
  - expect_mcp: { server: expired, connection: closed }
    label: expired_left
  - expect_mcp: { server: misnamed, connection: closed }
    label: misnamed_left
  - expect_mcp: { server: untrusted, connection: closed }
    label: untrusted_left
