description: A stateless server that has died is started again, at the latest when its tool is called.
kind: requirement
level: { 2026-07-28: should }
spec: 2026-07-28 basic/transports/stdio#unexpected-termination
protocol: strict
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - say: Hello there
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: greet me
  - expect_idle
  - server: { name: notes, crash: 1 }
  - pause: 3s # for a client that backs off before it restarts
  - prompt: read the note
  - expect_model: { tool_result: the note says hi }
    label: works_again
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
