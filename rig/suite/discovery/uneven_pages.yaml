description: A page that is shorter than the first, an empty one and a longer one neither end the list nor lose a tool.
kind: requirement
level: must
spec: 2025-11-25 server/utilities/pagination#pagination-model
protocol: strict
requires: [pagination]
servers:
  paged:
    preset: many-tools
    count: 7
    ready: false
    pages: [{ size: 2, next_cursor: short }, { size: 1, next_cursor: empty }, { size: 0, next_cursor: long }]
model:
  - say: First answer
  - { say: Second answer, delay: 300ms }
  - say: Third answer
steps:
  - prompt: a turn in which to list them
  - expect_mcp: { server: paged, method: tools/list, params: { cursor: empty } }
    label: past_short_page
  - expect_mcp: { server: paged, method: tools/list, params: { cursor: long }, wait: 5s }
    label: past_empty_page
  - prompt: a turn in which to store them
  - prompt: what is there now
  - expect_model: { offers: { server: paged, tool: tool_00001 } }
    label: first_page
  - expect_model: { offers: { server: paged, tool: tool_00003 } }
    label: short_page
  - expect_model: { offers: { server: paged, tool: tool_00007 } }
    label: long_page_whole
