description: Two tools whose names differ only in letter case are both offered, and each call reaches its own.
kind: requirement
level: { 2025-11-25: should }
spec: 2025-11-25 server/tools#tool-names
protocol: strict
servers:
  notes:
    tools:
      - { name: getnote, description: Fetches apples., result: all in lower case }
      - { name: getNote, description: Counts pears., result: with a capital }
model:
  - call: { server: notes, tool: getNote }
  - call: { server: notes, tool: getnote }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { tool_result: { call: 1, text: with a capital } }
    label: capital_kept
  - expect_model: { tool_result: { call: 2, text: all in lower case } }
    label: lower_case_kept
  - expect_mcp: { server: notes, method: tools/call, count: 2 }
    label: called_once_each
