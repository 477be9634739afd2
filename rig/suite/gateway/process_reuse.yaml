description: Five calls in a row go to one process of a stdio server.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#stdio
protocol: strict
servers:
  many: { preset: many-tools, count: 5, resources: [], prompts: [] }
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: many, tool: tool_00001 }
    label: call_1
  - expect_reply: called tool_00001
    label: result_1
  - call_tool: { server: many, tool: tool_00002 }
    label: call_2
  - expect_reply: called tool_00002
    label: result_2
  - call_tool: { server: many, tool: tool_00003 }
    label: call_3
  - expect_reply: called tool_00003
    label: result_3
  - call_tool: { server: many, tool: tool_00004 }
    label: call_4
  - expect_reply: called tool_00004
    label: result_4
  - call_tool: { server: many, tool: tool_00005 }
    label: call_5
  - expect_reply: called tool_00005
    label: result_5
  - expect_mcp: { server: many, process: started, after: { method: tools/call }, count: 0 }
    label: one_process
