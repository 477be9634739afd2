description: Over HTTP, the request for a resource has its URI, unchanged, in Mcp-Name.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#standard-request-headers
protocol: strict
requires: [resources]
wait: 15s
servers:
  garden:
    transport: http
    revisions: "2026-07-28"
    tools: [{ name: water, description: Waters the beds. }]
    resources: [{ uri: "garden://notes/frost", name: frost, result: Cover the beans }]
model:
  - say: Noted
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_mcp: { server: garden, method: resources/read, headers: { mcp-method: resources/read, mcp-name: "garden://notes/frost" } }
    label: mirrored
  - expect_model: { request: { $contains: Cover the beans } }
    label: text_arrives
