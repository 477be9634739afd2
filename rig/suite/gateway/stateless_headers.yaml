description: >-
  A call whose headers differ from its body gets 400 and is not made. One with a header in Base64 that agrees is made.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#server-validation
protocol: strict
extends: _stateless.yaml
front: { transport: http, stateless: true }
servers:
  notes:
    tools:
      - name: read
        description: Reads the note.
        inputSchema: { type: object, properties: { shelf: { type: string, x-mcp-header: Shelf } } }
        result: the note says hi
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  # An intermediary need not add the error -32020, so only the status is asked for.
  - call_tool: { server: notes, tool: read, headers: { mcp-method: tools/list } }
    label: method_answered
  - expect_reply: { status: 400 }
    label: other_method
  - call_tool: { server: notes, tool: read, headers: { mcp-name: write } }
    label: name_answered
  - expect_reply: { status: 400 }
    label: other_name
  - call_tool: { server: notes, tool: read, headers: { mcp-protocol-version: "2099-01-01" } }
    label: revision_answered
  - expect_reply: { status: 400 }
    label: other_revision
  - call_tool: { server: notes, tool: read, arguments: { shelf: Bücher } }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
