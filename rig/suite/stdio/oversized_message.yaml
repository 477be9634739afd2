description: The model gets the text of a 12 MB reply or is told that the call failed, and the chat goes on.
kind: tolerance
level: none
spec: 2025-11-25 basic/transports#stdio
protocol: strict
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
    label: first_answer
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_works
  - expect_model:
      tool_result: { regex: "the note says hi|too l|exceed|error|exception|fail|unable|unavailable|not |n't|no (reply|response|answer)|timed? ?out|connect|closed|lost|reset|drop|h[au]ng|\\beof|crash|exit|ended|stopped|died|dead|gone|away|broke|terminat|abort|interrupt" }
      since: start
    label: read_or_refused
