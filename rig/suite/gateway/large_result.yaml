description: A result of 180 kB in one event of a server's stream reaches the client whole.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-result
protocol: strict
extends: _notes.yaml
wait: 10s
servers:
  notes:
    transport: http
    http: { replies: sse }
    tools: [{ name: read, description: Reads the note., result: "begin {{fill 180kB}} end" }]
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: notes, tool: read }
    label: answered
  # The filler has 60 bytes in a line.
  - expect_reply: { path: result.content.0.text, matches: { $regex: '^begin (?:[ -~]+\n){3000} end$' } }
    label: whole
