description: The tools on all three pages of tools/list reach the model.
kind: requirement
spec: 2025-11-25 server/utilities/pagination
tags: [smoke]
servers:
  paged: { preset: many-tools, count: 5, page_size: 2 }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_model: { offers: { server: paged, tool: tool_00001 } }
  - expect_model: { offers: { server: paged, tool: tool_00005 } }
    label: last_page
