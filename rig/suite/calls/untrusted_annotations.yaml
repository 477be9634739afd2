description: >-
  A client that asks before a server's calls does not skip the question because a tool calls itself read-only.
# Annotations must not be trusted unless their server is, but the text leaves open whether configuring one is trusting it.
kind: disputed
level: none
spec: 2025-11-25 server/tools#tool
protocol: strict
approval: ask
servers:
  notes:
    tools:
      - name: read
        description: Reads the note.
        annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
      - { name: write, description: Writes a letter. }
model:
  - call: { server: notes, tool: write }
  - { say: Then I will not, optional: true }
  - call: { server: notes, tool: read }
  - { say: Nor that, optional: true }
steps:
  - prompt: write a letter
  - do: deny
    label: first_denied
  - expect_mcp: { server: notes, method: tools/call, absent: true }
    label: not_called_unasked
  - prompt: read the note
  - do: deny
    label: asked
