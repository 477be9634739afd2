# https://github.com/google-gemini/gemini-cli/issues/25248
description: An access token that expired between two launches is refreshed before it is used, with no new sign-in.
clients: [gemini]
servers:
  notes:
    transport: http
    oauth: { token_lifetime: 1h }
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
files:
  ~/two-hours-later.cjs: |
    const now = Date.now;
    Date.now = () => now() + 2 * 60 * 60 * 1000;
steps:
  - do: authorize
  - expect_mcp: { server: notes, method: tools/list }
  - do: quit
  - expect_exit: 0
  # The hour passes for the server, and then for the client.
  - server: { name: notes, expire_tokens: true }
  - launch: { env: { NODE_OPTIONS: "--require {{home}}/two-hours-later.cjs" } }
  - expect_mcp: { server: notes, remark: { topic: oauth, text: refresh }, since: launch }
    label: refreshed
  - expect_mcp: { server: notes, method: tools/list, since: launch }
  - expect_mcp: { server: notes, http: { status: 401 }, absent: true, since: launch }
  - expect_mcp: { server: notes, remark: { topic: oauth, text: authorize }, absent: true, since: launch }
