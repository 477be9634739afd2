description: A URI with a capital and a percent-encoded space goes back to the server as it was listed.
kind: tolerance
level: none
spec: 2025-11-25 server/resources#resource
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - { uri: "garden://notes/Late%20frost", name: frost, result: Cover the beans }
model:
  - say: Noted
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/Late%20frost" }
    label: read
  - expect_mcp: { server: garden, method: resources/read, params: { uri: "garden://notes/Late%20frost" }, wait: 15s }
    label: fetched
  - expect_model: { request: { $contains: Cover the beans }, wait: 15s }
    label: text_arrives
