description: On quitting, the client ends its session with a DELETE that has the session id.
kind: requirement
level: { 2025-03-26: should }
spec: 2025-11-25 basic/transports#session-management
protocol: strict
servers:
  notes: { preset: echo, transport: http }
steps:
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  - expect_mcp: { server: notes, http: { method: DELETE, status: 200 }, since: quit, wait: 2s }
    label: session_ended
