description: A server on stdio that supports only a later revision does not get initialize.
kind: requirement
level: should
spec: 2026-07-28 basic/transports/stdio#backward-compatibility
protocol: strict
wait: 15s
servers:
  future:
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
  - expect_mcp: { server: future, fault: 1 }
    label: reached
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: future, method: initialize, absent: true }
    label: no_fallback
