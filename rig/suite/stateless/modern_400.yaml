description: A 400 whose body is an error of 2026-07-28 does not lead to initialize, nor to the GET of HTTP+SSE.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/streamable-http#backward-compatibility
protocol: strict
wait: 15s
servers:
  strict:
    transport: http
    revisions: "2026-07-28"
    ready: false
    faults:
      - error: { code: -32022, message: Unsupported protocol version, data: { supported: ["2099-01-01"], requested: "2026-07-28" } }
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - expect_mcp: { server: strict, http: { method: POST, status: 400 } }
    label: refused
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: strict, method: initialize, absent: true }
    label: no_fallback
  - expect_mcp: { server: strict, http: { method: GET, path: /mcp }, absent: true }
    label: no_get
