description: The chat goes on after the server has said, with -32002, that a listed resource is gone.
kind: tolerance
level: none
spec: 2025-11-25 server/resources#error-handling
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    faults:
      - { method: resources/read, error: { code: -32002, message: the note is gone } }
    resources:
      - { uri: "garden://notes/frost", name: frost, result: Cover the beans }
model:
  - say: Noted
  - { say: Noted at last, optional: true }
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_mcp: { server: garden, fault: 1 }
    label: refused
  - prompt: never mind
    label: chat_goes_on
