description: The gateway names a revision, itself and its tools capability, and answers a ping.
kind: requirement
level: must
spec: 2025-11-25 basic/lifecycle#initialization
protocol: strict
extends: _notes.yaml
tags: [smoke]
requires: [handshake_front]
steps:
  - initialize:
    label: greeted
  - expect_reply: { path: result.protocolVersion, matches: { $regex: '^(2024-11-05|2025-03-26|2025-06-18|2025-11-25)$' } }
    label: names_revision
  - expect_reply: { path: result.serverInfo, matches: { name: { $regex: "" }, version: { $regex: "" } } }
    label: names_itself
  - expect_reply: { path: result.capabilities.tools, matches: {} }
    label: declares_tools
  - request: ping
    label: ping_answered
  - expect_reply: { path: result, matches: {} }
    label: pong
