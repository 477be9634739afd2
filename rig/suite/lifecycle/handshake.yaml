description: >-
  The client begins with initialize, which has its revision, capabilities, name and version, and sends
  notifications/initialized after the reply. The server is then in use.
kind: requirement
level: must
spec: 2025-11-25 basic/lifecycle#initialization
tags: [smoke]
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: initialize, delay: 300ms } # so that a client which does not wait for the reply shows
model:
  - say: Hello there
steps:
  - expect_mcp:
      server: notes
      method: initialize
      since: launch
      params:
        protocolVersion: { $regex: '^\d{4}-\d\d-\d\d$' }
        capabilities: {}
        clientInfo: { name: { $regex: . }, version: { $regex: . } }
    label: introduced
  - expect_mcp:
      server: notes
      method: notifications/initialized
      after: { sent: { result: { serverInfo: {} } } }
      earliest: 0s
    label: confirmed
  - expect_mcp: { server: notes, method: tools/list, after: { method: initialize } }
    label: listed
  - prompt: greet me
  - expect_model: { offers: { server: notes, tool: read } }
    label: offered
  - expect_text: Hello there
    label: answer_shown
