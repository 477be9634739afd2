description: Three servers die together, and the fourth stays usable.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#error-handling
protocol: strict
servers:
  first: { preset: echo }
  second: { preset: echo }
  third: { preset: echo }
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
model:
  - call: { server: healthy, tool: greet }
  - say: All done
steps:
  - server: { name: first, stop: true }
  - server: { name: second, stop: true }
  - server: { name: third, stop: true }
  - prompt: use the healthy one
  - expect_model: { tool_result: hello from healthy }
    label: other_works
  - expect_mcp: { server: healthy, method: tools/call, count: 1 }
    label: called_once
  - expect_text: All done
    label: answer_shown
  - expect_mcp: { server: healthy, process: exited, since: prompt, absent: true }
    label: other_kept
