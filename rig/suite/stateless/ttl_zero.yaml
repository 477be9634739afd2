description: A resource with a ttlMs of 0 is read from the server each time that it is needed.
kind: requirement
level: should
spec: 2026-07-28 server/utilities/caching#time-to-live-ttl-field
protocol: strict
requires: [resources]
wait: 15s
servers:
  garden:
    revisions: "2026-07-28"
    tools: [{ name: water, description: Waters the beds. }]
    resources: [{ uri: "garden://notes/frost", name: frost, result: Cover the beans }]
    # Without subscriptions, only the time to live tells of the change.
    capabilities: { resources: { subscribe: null } }
    faults: [{ method: resources/read, patch: { ttlMs: 0 } }]
model:
  - say: Noted
  - say: Noted again
steps:
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read
  - expect_model: { request: { $contains: Cover the beans } }
    label: first_text
  - server: { name: garden, update_resource: { uri: "garden://notes/frost", result: Drain the hose } }
  - do: { action: read_resource, name: frost, uri: "garden://notes/frost" }
    label: read_again
  - expect_model: { request: { $contains: Drain the hose } }
    label: fresh_text
