description: Sixteen keys in quick succession bring no more than ten requests.
kind: requirement
level: should
spec: 2025-11-25 server/utilities/completion#implementation-considerations
protocol: strict
requires: [completion]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resource_templates:
      - { uriTemplate: "garden://beds/{bed}", name: beds, completions: { bed: [northwestern-terrace, south-wall] } }
steps:
  - do: { action: begin_uri, uri: "garden://beds/", text: northwestern-ter }
    label: typed
  - expect_screen: { text: northwestern-terrace, wait: 15s }
    label: suggested
  - expect_mcp: { server: garden, method: completion/complete, count: { min: 1, max: 10 } }
    label: few_requests
