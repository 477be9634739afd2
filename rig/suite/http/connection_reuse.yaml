description: Five calls in a row share connections, and the client never holds more than a few.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#sending-messages-to-the-server
protocol: strict
servers:
  web: { preset: many-tools, count: 5, transport: http, http: { replies: json } }
model:
  - call: { server: web, tool: tool_00001 }
  - call: { server: web, tool: tool_00002 }
  - call: { server: web, tool: tool_00003 }
  - call: { server: web, tool: tool_00004 }
  - call: { server: web, tool: tool_00005 }
  - say: All done
steps:
  - prompt: use them all
  - expect_model: { tool_result: called tool_00005 }
    label: result_5
  - expect_mcp: { server: web, connection: opened, after: { method: tools/call }, count: { max: 3 } }
    label: reused
  - expect_mcp: { server: web, most_open: 8 }
    label: few_at_once
  - expect_model: { tool_result: called tool_00001 }
    label: result_1
  - expect_model: { tool_result: called tool_00002 }
    label: result_2
  - expect_model: { tool_result: called tool_00003 }
    label: result_3
  - expect_model: { tool_result: called tool_00004 }
    label: result_4
  - expect_mcp: { server: web, method: tools/call, count: 5 }
    label: no_call_repeated
