description: Five calls in a row share one session with an HTTP server, and its connections.
kind: tolerance
servers:
  web: { preset: many-tools, count: 5, transport: http, http: { replies: json } }
steps:
  - initialize
  - list_tools
  - call_tool: { server: web, tool: tool_00001 }
  - call_tool: { server: web, tool: tool_00002 }
  - call_tool: { server: web, tool: tool_00003 }
  - call_tool: { server: web, tool: tool_00004 }
  - call_tool: { server: web, tool: tool_00005 }
  - expect_reply: called tool_00005
  - expect_mcp: { server: web, method: initialize, count: 1 }
  - expect_mcp: { server: web, connection: opened, after: { method: tools/call }, count: { max: 3 } }
