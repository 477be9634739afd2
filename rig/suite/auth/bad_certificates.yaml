description: >-
  Nothing is sent to a server whose certificate is expired, is for another name, or comes from an unknown
  authority.
kind: tolerance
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
  - expect_mcp: { server: misnamed, connection: opened }
  - expect_mcp: { server: untrusted, connection: opened }
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
  - expect_mcp: { http: {}, absent: true }
