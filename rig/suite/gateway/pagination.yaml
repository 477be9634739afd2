description: The tools on all three pages of a server are listed, each once, and the last one can be called.
kind: requirement
level: should
spec: 2025-11-25 server/utilities/pagination#implementation-guidelines
protocol: strict
servers:
  many: { preset: many-tools, count: 7, page_size: 3, resources: [], prompts: [] }
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: many, tool: tool_00001 }, { server: many, tool: tool_00007 }] }
    label: last_page
  - expect_reply:
      tools:
        - { server: many, tool: tool_00002 }
        - { server: many, tool: tool_00003 }
        - { server: many, tool: tool_00004 }
        - { server: many, tool: tool_00005 }
        - { server: many, tool: tool_00006 }
    label: all_between
  - call_tool: { server: many, tool: tool_00007 }
    label: answered
  - expect_reply: called tool_00007
    label: works
