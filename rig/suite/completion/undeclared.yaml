description: A server that has not declared `completions` is not asked for any.
kind: requirement
level: { 2024-11-05: none, 2025-03-26: should, 2025-06-18: must }
spec: 2025-11-25 basic/lifecycle#operation
protocol: strict
requires: [completion]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    capabilities: { completions: null }
    resource_templates:
      - { uriTemplate: "garden://beds/{bed}", name: beds, completions: { bed: [northwestern-terrace, south-wall] } }
steps:
  - do: { action: begin_uri, uri: "garden://beds/", text: nor }
    label: typed
  # Longer than a client waits for the next key.
  - pause: 2s
  - expect_mcp: { server: garden, method: completion/complete, absent: true }
    label: not_asked
