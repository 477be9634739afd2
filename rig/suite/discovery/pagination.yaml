description: The tools on all three pages of tools/list reach the model, and none is declared twice.
kind: requirement
level: should
spec: 2025-11-25 server/utilities/pagination#implementation-guidelines
protocol: strict
tags: [smoke]
strict: { provider: false, also: [anthropic-unique-names] }
servers:
  paged: { preset: many-tools, count: 5, page_size: 2 }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { offers: { server: paged, tool: tool_00001 } }
    label: first_page
  - expect_model: { offers: { server: paged, tool: tool_00005 } }
    label: last_page
  - expect_model: { offers: { server: paged, tool: tool_00002 } }
    label: end_of_page
  - expect_model: { offers: { server: paged, tool: tool_00003 } }
    label: middle_page
  - expect_model: { offers: { server: paged, tool: tool_00004 } }
    label: middle_page_whole
