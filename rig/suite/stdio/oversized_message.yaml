description: A reply of 12 MB is read or refused, and the chat goes on.
kind: tolerance
servers:
  notes:
    timeout: 10s
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: tools/call, oversized: 12MB }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: notes, tool: read }
  - say: First answer
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - prompt: read the note
  - expect_text: { text: First answer, wait: 90s } # so much JSON takes a while on a busy machine
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
