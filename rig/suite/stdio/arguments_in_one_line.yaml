description: >-
  An argument with line breaks, quotes and characters of up to four bytes arrives unchanged, in one line of UTF-8.
kind: requirement
level: must
spec: 2025-11-25 basic/transports#stdio
protocol: strict
servers:
  notes: { preset: echo }
model:
  - call: { server: notes, tool: echo, arguments: { text: &text "one\ntwo \"größer\"\n\\n 世界 🦩" } }
  - say: All done
steps:
  - prompt: echo it
  - expect_mcp: { server: notes, method: tools/call, params: { arguments: { $equals: { text: *text } } }, count: 1 }
    label: unchanged
