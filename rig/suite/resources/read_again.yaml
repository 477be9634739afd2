description: A resource that has changed since it was first read reaches the model with its new text.
kind: tolerance
level: none
spec: 2025-11-25 server/resources#reading-resources
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - { uri: "garden://notes/frost", name: frost, result: Cover the beans }
model:
  - say: Noted
  - say: Noted again
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_model: { request: { $contains: Cover the beans }, wait: 15s }
    label: text_arrives
  - server: { name: garden, update_resource: { uri: "garden://notes/frost", result: Drain the hose } }
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read_again
  - expect_model: { request: { $contains: Drain the hose }, wait: 15s }
    label: fresh_text
