description: The resource that the user picks is read, and its 4 kB of text reach the model to the end.
kind: tolerance
level: may
spec: 2025-11-25 server/resources#reading-resources
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - { uri: "garden://notes/drought", name: drought, result: Fill the barrel }
      - { uri: "garden://notes/frost", name: frost, result: "Cover the beans {{fill 4kB}} until May" }
model:
  - say: Noted
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_mcp: { server: garden, method: resources/read, params: { uri: "garden://notes/frost" }, wait: 15s }
    label: fetched
  - expect_model: { request: { $contains: Cover the beans }, wait: 15s }
    label: text_arrives
  - expect_model: { request: { $contains: until May }, wait: 3s }
    label: whole_text
  - expect_model: { request: { $not: { $contains: Fill the barrel } } }
    label: no_other
