description: A resource on the last page of the list can be read.
kind: requirement
level: should
spec: 2025-11-25 server/utilities/pagination#implementation-guidelines
protocol: strict
requires: [resources]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    page_size: 1
    resources:
      - { uri: "garden://notes/drought", name: drought }
      - { uri: "garden://notes/hail", name: hail }
      - { uri: "garden://notes/frost", name: frost, result: Cover the beans }
model:
  - say: Noted
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_model: { request: { $contains: Cover the beans }, wait: 15s }
    label: text_arrives
