description: Properties that are named like keywords of JSON Schema reach the model, and their values the server.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool
protocol: strict
strict: true
servers:
  forms:
    tools:
      - name: define
        description: Defines a field.
        inputSchema:
          type: object
          properties:
            type: { type: string }
            title: { type: string }
            default: { type: string }
            format: { type: string }
            required: { type: boolean }
            additionalProperties: { type: boolean }
        result: the field is defined
model:
  - call:
      server: forms
      tool: define
      arguments: &arguments { type: a, title: b, default: c, format: d, required: true, additionalProperties: false }
  - say: All done
steps:
  - prompt: define one
  - expect_model: { user_text: define one, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model:
      offers:
        server: forms
        tool: define
        schema: { properties: { type: {}, title: {}, default: {}, format: {}, required: {}, additionalProperties: {} } }
    label: properties_offered
  - expect_model: { tool_result: the field is defined }
    label: called
  - expect_mcp: { server: forms, method: tools/call, params: { name: define, arguments: { $equals: *arguments } }, wait: 1s }
    label: arguments_kept
