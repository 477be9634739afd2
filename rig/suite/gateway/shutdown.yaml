description: When its input closes, the gateway ends, and leaves no server behind.
kind: requirement
spec: 2025-11-25 basic/lifecycle
front: stdio
wait: 5s
servers:
  notes:
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
steps:
  - initialize
  - list_tools
  - call_tool: { server: notes, tool: read }
  - expect_reply: the note says hi
  - disconnect
  - expect_no_survivors
