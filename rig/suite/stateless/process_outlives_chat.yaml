description: The call of a new chat goes to the same process of a stateless server as that of the chat before.
kind: requirement
level: should
spec: 2026-07-28 basic#statelessness
protocol: strict
wait: 15s
servers:
  notes:
    revisions: "2026-07-28"
    tools: [{ name: read, description: Reads the note., results: [the first reading, the second reading] }]
model:
  - call: { server: notes, tool: read }
  - say: Read once
  - call: { server: notes, tool: read }
  - say: Read twice
steps:
  - prompt: read the note
  - expect_text: Read once
    label: first_answer
  - expect_idle
  - do: clear
    label: cleared
  - expect_gone: Read once
    label: chat_gone
  - prompt: read it again
  - expect_model: { tool_result: the second reading }
    label: result_arrives
  - expect_mcp: { server: notes, process: started, after: { method: tools/call }, absent: true }
    label: not_restarted
