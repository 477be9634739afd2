description: >-
  Tools whose x-mcp-header is empty, no HTTP token, or there twice in any letter case are left out, and a valid one
  beside them works.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#schema-extension
protocol: strict
wait: 15s
servers:
  depot:
    transport: http
    revisions: "2026-07-28"
    tools:
      - { name: blank, description: Has an empty name., inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "" } } } }
      - { name: spaced, description: Has a space., inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: Time Zone } } } }
      - { name: colon, description: Has a colon., inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "Zone:A" } } } }
      - { name: umlaut, description: Has an umlaut., inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: Größe } } } }
      - { name: newline, description: Ends in a line break., inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: "Zone\n" } } } }
      - name: twice
        description: Has one name twice.
        inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: Zone }, b: { type: string, x-mcp-header: ZONE } } }
      - name: ship
        description: Ships a parcel.
        inputSchema: { type: object, properties: { zone: { type: string, x-mcp-header: Zone } } }
        result: on its way
model:
  - call: { server: depot, tool: ship, arguments: { zone: north } }
  - say: All done
steps:
  - prompt: ship it
  - expect_model: { tool_result: on its way }
    label: valid_one_works
  - expect_model: { omits: { server: depot, tool: blank } }
    label: blank
  - expect_model: { omits: { server: depot, tool: spaced } }
    label: spaced
  - expect_model: { omits: { server: depot, tool: colon } }
    label: colon
  - expect_model: { omits: { server: depot, tool: umlaut } }
    label: umlaut
  - expect_model: { omits: { server: depot, tool: newline } }
    label: newline
  - expect_model: { omits: { server: depot, tool: twice } }
    label: twice
