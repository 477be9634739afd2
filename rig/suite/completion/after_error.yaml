description: Suggestions come again after one request for them has failed.
kind: requirement
level: should
spec: 2025-11-25 server/utilities/completion#implementation-considerations
protocol: strict
requires: [completion]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    faults:
      - { method: completion/complete, nth: 1, error: { code: -32603, message: the index is busy } }
    resource_templates:
      - { uriTemplate: "garden://beds/{bed}", name: beds, completions: { bed: [northwestern-terrace, south-wall] } }
steps:
  - do: { action: begin_uri, uri: "garden://beds/", text: nor }
    label: typed
  - expect_mcp: { server: garden, fault: 1 }
    label: refused
  - type: th
  - expect_screen: { text: northwestern-terrace, wait: 15s }
    label: suggested
