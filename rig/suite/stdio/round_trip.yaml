description: A call goes to a stdio server and its result comes back, although the reply arrives one byte at a time.
kind: requirement
spec: 2025-11-25 basic/transports
tags: [smoke]
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, byte_by_byte: true }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
  - expect_text: All done
