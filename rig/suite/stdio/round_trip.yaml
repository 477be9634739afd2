description: >-
  A call goes to a stdio server and its result comes back whole, although the reply arrives one byte at a time, which
  splits its UTF-8 characters.
kind: requirement
level: must
spec: 2025-11-25 basic/transports#stdio
tags: [smoke]
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says grüß 世界 }]
    faults:
      - { method: tools/call, byte_by_byte: true }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says grüß 世界 }
    label: result_arrives
  - expect_text: All done
    label: answer_shown
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
