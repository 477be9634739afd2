description: Every part of a resource with several contents reaches the model.
kind: tolerance
level: none
spec: 2025-11-25 server/resources#reading-resources
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - uri: garden://notes/frost
        name: frost
        result:
          contents:
            - { uri: "garden://notes/frost/1", mimeType: text/plain, text: Cover the beans }
            - { uri: "garden://notes/frost/2", mimeType: text/plain, text: Drain the hose }
model:
  - say: Noted
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_model: { request: { $contains: Cover the beans }, wait: 15s }
    label: first
  - expect_model: { request: { $contains: Drain the hose }, wait: 3s }
    label: second
