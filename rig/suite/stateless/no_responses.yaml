description: The client writes no response to a stateless server, even to one that wrongly sends it a ping.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/stdio#sending-messages
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults: [{ tool: read, request: ping, delay: 300ms }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
  - expect_mcp: { server: notes, sent: { method: ping } }
    label: ping_sent
  - expect_mcp: { server: notes, response_to: ping, absent: true }
    label: not_answered
