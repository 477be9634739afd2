description: Over streamable HTTP, the gateway reads replies in event streams and as JSON, with a session id and without.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
extends: _two_servers.yaml
wait: 10s
servers:
  notes: { transport: http, http: { replies: sse } }
  healthy: { transport: http, http: { replies: json, sessions: false, get_stream: false } }
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: notes, tool: read }, { server: healthy, tool: greet }] }
    label: has_both
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - call_tool: { server: healthy, tool: greet }
    label: other_answered
  - expect_reply: hello from healthy
    label: other_works
