description: The gateway names a revision, itself and its tools capability, and answers a ping.
kind: requirement
spec: 2025-11-25 basic/lifecycle
tags: [smoke]
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - expect_reply: { path: result.protocolVersion, matches: { $regex: '^20\d\d-\d\d-\d\d$' } }
  - expect_reply: { path: result.serverInfo.name, not_empty: true }
  - expect_reply: { path: result.capabilities.tools, matches: {} }
  - request: ping
  - expect_reply: { path: result, matches: {} }
