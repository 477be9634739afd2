description: >-
  A headless run waits for a slow server, makes one call, prints the answer, and ends with code 0 and without leaving
  a process.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#shutdown
protocol: strict
mode: headless
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: initialize, delay: 1s }
model:
  - call: { server: notes, tool: read }
  - say: All done
steps:
  - prompt: read the note
    label: runs
  - expect_model: { tool_result: the note says hi }
    label: result_arrives
  - expect_mcp: { server: notes, method: tools/call, count: 1 }
    label: called_once
  - expect_stdout: All done
    label: answer_shown
  - expect_exit: 0
    label: exits
  - expect_no_survivors:
    label: no_survivors
