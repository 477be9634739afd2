description: >-
  A second launch shakes hands again, offers the tools that the server has now, and begins a new conversation.
kind: tolerance
level: none
spec: 2025-11-25 basic/lifecycle#initialization
protocol: strict
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
model:
  - say: First answer
  - call: { server: notes, tool: write }
  - say: All done
steps:
  - prompt: remember the heron
  - expect_model: { offers: { server: notes, tool: read } }
    label: offered
  - expect_idle
  - do: quit
    label: quit
  - expect_exit: 0
    label: exits
  - server: { name: notes, set_tools: [{ name: write, description: Writes the note., result: the note is written }] }
  - launch
  - expect_mcp: { server: notes, method: initialize }
    label: greeted_again
  - prompt: write the note
  - expect_model: { tool_result: the note is written, request: { $not: { $contains: remember the heron } } }
    label: new_tool_works
  - expect_model: { omits: { server: notes, tool: read } }
    label: not_offered
