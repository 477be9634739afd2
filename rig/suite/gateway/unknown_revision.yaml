description: Asked for a revision that does not exist, the gateway does not agree to it.
kind: requirement
level: must
spec: 2025-11-25 basic/lifecycle#version-negotiation
protocol: strict
extends: _notes.yaml
requires: [handshake_front]
steps:
  - request:
      method: initialize
      params: { protocolVersion: "1999-01-01", capabilities: {}, clientInfo: { name: mcp-rig, version: "1" } }
    label: answered
  # The section asks for another revision, but the same page shows an error for this.
  - expect_reply: { outcome: any, matches: { jsonrpc: "2.0", result: { $not: { protocolVersion: "1999-01-01" } } } }
    label: not_agreed
