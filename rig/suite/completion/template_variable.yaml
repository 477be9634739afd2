description: The start of a template's variable goes to the server, and the server's suggestion is shown.
kind: tolerance
level: may
spec: 2025-11-25 server/utilities/completion#requesting-completions
protocol: strict
requires: [completion]
servers:
  garden:
    tools: [{ name: water, description: Waters the beds. }]
    resource_templates:
      - { uriTemplate: "garden://beds/{bed}", name: beds, completions: { bed: [northwestern-terrace, south-wall] } }
steps:
  - do: { action: begin_uri, uri: "garden://beds/", text: nor }
    label: typed
  - expect_mcp:
      server: garden
      method: completion/complete
      params: { ref: { type: ref/resource, uri: "garden://beds/{bed}" }, argument: { name: bed, value: nor } }
      wait: 15s
    label: asked
  - expect_screen: { text: northwestern-terrace, wait: 15s }
    label: suggested
