description: Over HTTP, an unknown revision and missing capabilities get 400, and an unknown method 404, each with its error.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#protocol-version-header
protocol: strict
extends: _stateless.yaml
front: { transport: http, stateless: true }
steps:
  - list_tools:
    label: listed
  - request: { method: tools/list, params: { _meta: { io.modelcontextprotocol/protocolVersion: "2099-01-01" } } }
    label: revision_answered
  - expect_reply: { status: 400, error_code: -32022 }
    label: unknown_revision
  - request: { method: tools/list, params: { _meta: { io.modelcontextprotocol/clientCapabilities: null } } }
    label: capabilities_answered
  - expect_reply: { status: 400, error_code: -32602 }
    label: no_capabilities
  - request: no/such_method
    label: method_answered
  - expect_reply: { status: 404, error_code: -32601 }
    label: unknown_method
