description: Five calls in a row share one session with an HTTP server, and its connections.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#session-management
protocol: strict
servers:
  web: { preset: many-tools, count: 5, transport: http, http: { replies: json }, resources: [], prompts: [] }
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: web, tool: tool_00001 }
    label: call_1
  - expect_reply: called tool_00001
    label: result_1
  - call_tool: { server: web, tool: tool_00002 }
    label: call_2
  - expect_reply: called tool_00002
    label: result_2
  - call_tool: { server: web, tool: tool_00003 }
    label: call_3
  - expect_reply: called tool_00003
    label: result_3
  - call_tool: { server: web, tool: tool_00004 }
    label: call_4
  - expect_reply: called tool_00004
    label: result_4
  - call_tool: { server: web, tool: tool_00005 }
    label: call_5
  - expect_reply: called tool_00005
    label: result_5
  - expect_mcp: { server: web, method: initialize, after: { method: tools/call }, count: 0 }
    label: one_session
  - expect_mcp: { server: web, connection: opened, after: { method: tools/call }, count: { max: 3 } }
    label: few_connections
