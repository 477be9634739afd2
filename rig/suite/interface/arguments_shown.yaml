description: >-
  The user sees all of a call's arguments before approving it, and only then does it reach the server, unchanged.
kind: requirement
level: should
spec: 2025-11-25 server/tools#security-considerations
protocol: strict
approval: ask
servers:
  mail:
    tools:
      - name: send
        description: Sends a letter.
        inputSchema: { type: object, properties: { to: { type: string }, text: { type: string } } }
        result: the letter is sent
model:
  - call: { server: mail, tool: send, arguments: &letter { to: heron, text: plover } }
  - say: All done
steps:
  - prompt: send it
  - expect_screen: { text: heron, wait: 15s }
    label: first_shown
  - expect_screen: { text: plover, wait: 3s }
    label: second_shown
  - do: approve
    label: approved
  - expect_mcp: { server: mail, method: tools/call, params: { arguments: { $equals: *letter } }, since: approved }
    label: unchanged
  - expect_model: { tool_result: the letter is sent }
    label: result_arrives
