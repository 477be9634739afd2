description: Cursors that look like an encoded URL, a number, JSON or Base64 go back to the server exactly as they came.
kind: requirement
level: must
spec: 2025-11-25 server/utilities/pagination#implementation-guidelines
protocol: strict
requires: [pagination]
servers:
  paged:
    preset: many-tools
    count: 5
    ready: false
    pages:
      - { size: 1, next_cursor: " a+b%2Fc&d=É " }
      - { size: 1, next_cursor: "007" }
      - { size: 1, next_cursor: '{"after": 3}' }
      - { size: 1, next_cursor: "cGFnZT8+NQ==" }
model:
  - say: Hello there
steps:
  - prompt: greet me
  - expect_mcp: { server: paged, method: tools/list, params: { cursor: " a+b%2Fc&d=É " } }
    label: text_kept
  - expect_mcp: { server: paged, method: tools/list, params: { cursor: "007" }, wait: 5s }
    label: digits_kept
  - expect_mcp: { server: paged, method: tools/list, params: { cursor: '{"after": 3}' }, wait: 5s }
    label: json_kept
  - expect_mcp: { server: paged, method: tools/list, params: { cursor: "cGFnZT8+NQ==" }, wait: 5s }
    label: padding_kept
  - expect_mcp: { server: paged, sent: { error: { code: -32602 } }, absent: true }
    label: no_unknown_cursor
