description: A request for a resource that gets a requestState is retried with it, and the resource's text reaches the model.
kind: tolerance
level: may
spec: 2026-07-28 basic/patterns/mrtr#supported-requests
protocol: strict
requires: [resources]
wait: 15s
servers:
  garden:
    revisions: "2026-07-28"
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - { uri: "garden://notes/frost", name: frost, results: [{ resultType: input_required, requestState: half done }, Cover the beans] }
model:
  - say: Noted
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_mcp: { server: garden, method: resources/read, params: { uri: "garden://notes/frost", requestState: half done } }
    label: retried
  - expect_model: { request: { $contains: Cover the beans } }
    label: text_arrives
