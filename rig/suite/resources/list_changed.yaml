description: A resource that the server adds and announces can be read.
kind: tolerance
level: may
spec: 2025-11-25 server/resources#list-changed-notification
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - { uri: "garden://notes/drought", name: drought, result: Fill the barrel }
model:
  - say: Noted
  - say: Noted again
  - say: Noted once more
steps:
  - do: { action: read_resource, name: drought, uri: "garden://notes/drought" }
    label: read
  - expect_model: { request: { $contains: Fill the barrel }, wait: 15s }
    label: text_arrives
  - server: { name: garden, set_resources: [{ uri: "garden://notes/frost", name: frost, result: Cover the beans }] }
  # A turn in between, so that the client need not have the new list at once.
  - prompt: what is new
    label: prompted
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read_new
  - expect_model: { request: { $contains: Cover the beans }, wait: 15s }
    label: new_text_arrives
