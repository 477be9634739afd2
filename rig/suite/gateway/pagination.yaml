description: A tool on a server's last page is listed and can be called.
kind: requirement
spec: 2025-11-25 server/utilities/pagination
servers:
  many: { preset: many-tools, count: 7, page_size: 3 }
steps:
  - initialize
  - list_tools
  - expect_reply: { tools: [{ server: many, tool: tool_00001 }, { server: many, tool: tool_00007 }] }
    label: last_page
  - call_tool: { server: many, tool: tool_00007 }
  - expect_reply: called tool_00007
