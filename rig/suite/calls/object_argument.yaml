description: A required argument of type object is offered as an object with its fields, and reaches the server as one.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#calling-tools
protocol: strict
strict: true
servers:
  post:
    tools:
      - name: send_parcel
        description: Sends a parcel.
        inputSchema:
          type: object
          properties:
            body:
              type: object
              properties: { town: { type: string }, kilos: { type: number }, tags: { type: array, items: { type: string } } }
          required: [body]
        result: the parcel is on its way
model:
  - call: { server: post, tool: send_parcel, arguments: &arguments { body: { town: Eastby, kilos: 2.5, tags: [glass] } } }
  - say: All done
steps:
  - prompt: ship it
  - expect_model:
      offers:
        server: post
        tool: send_parcel
        schema: { properties: { body: { type: { $regex: (?i)^object$ }, properties: { town: {}, kilos: {}, tags: {} } } } }
    label: offered_as_object
  - expect_model: { tool_result: the parcel is on its way }
    label: called
  - expect_mcp: { server: post, method: tools/call, params: { name: send_parcel, arguments: { $equals: *arguments } }, wait: 1s }
    label: arguments_kept
