description: A server added on the command line is there at the next start.
clients: [gemini]
launch: false
servers:
  calc: { preset: echo, configured: false }
steps:
  - run: ["{{program}}", mcp, add, calc, "{{server.calc.command}}"]
  - expect_exit: 0
  - launch
  - expect_mcp: { server: calc, method: tools/list }
