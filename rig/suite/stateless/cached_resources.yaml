description: A resource that is still fresh does not stand in for one with another URI.
kind: requirement
level: must
spec: 2026-07-28 server/utilities/caching#cache-key
protocol: strict
requires: [resources]
wait: 15s
servers:
  garden:
    revisions: "2026-07-28"
    tools: [{ name: water, description: Waters the beds. }]
    resources:
      - { uri: "garden://notes/frost", name: frost, result: Cover the beans }
      - { uri: "garden://notes/drought", name: drought, result: Fill the barrel }
    faults: [{ method: resources/read, patch: { ttlMs: 3600000 } }]
model:
  - say: Noted
  - say: Noted again
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_model: { request: { $contains: Cover the beans } }
    label: first_text
  - do: { action: read_resource, name: drought, uri: "garden://notes/drought" }
    label: read_other
  - expect_model: { request: { $contains: Fill the barrel } }
    label: own_text
