description: Five calls in a row go to one process of a stdio server.
kind: tolerance
servers:
  many: { preset: many-tools, count: 5 }
steps:
  - initialize
  - list_tools
  - call_tool: { server: many, tool: tool_00001 }
  - call_tool: { server: many, tool: tool_00002 }
  - call_tool: { server: many, tool: tool_00003 }
  - call_tool: { server: many, tool: tool_00004 }
  - call_tool: { server: many, tool: tool_00005 }
  - expect_reply: called tool_00005
  - expect_mcp: { server: many, process: started, count: 1 }
