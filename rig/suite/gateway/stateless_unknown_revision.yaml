description: A call in a revision that does not exist is not made, and gets error -32022 with the revisions that would do.
kind: requirement
level: must
spec: 2026-07-28 basic/versioning#protocol-version-negotiation
protocol: strict
extends: _stateless.yaml
each: { front: [stdio, http] }
front: { transport: "{{each.front}}", stateless: true }
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read, meta: { io.modelcontextprotocol/protocolVersion: "2099-01-01" } }
    label: unknown_answered
  - expect_reply:
      error_code: -32022
      path: error.data
      matches: { requested: "2099-01-01", supported: { $contains: "2026-07-28" } }
    label: refused
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
