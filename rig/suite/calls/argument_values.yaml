description: >-
  Empty, false and null arguments, a large integer, and texts that look like other types reach the server unchanged.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#calling-tools
protocol: strict
servers:
  store:
    tools:
      - name: save
        description: Saves a record.
        inputSchema:
          type: object
          properties:
            flag: { type: boolean }
            zero: { type: number }
            large: { type: integer }
            nothing: { type: [string, "null"] }
            list: { type: array, items: { type: string } }
            blank: { type: string }
            digits: { type: string }
            word: { type: string }
            document: { type: string }
            padded: { type: string }
        result: the record is saved
model:
  - call:
      server: store
      tool: save
      arguments: &arguments
        flag: false
        zero: 0
        large: 9007199254740991
        nothing: null
        list: []
        blank: ""
        digits: "007"
        word: "true"
        document: '{"a": [1]}'
        padded: "  C:\\new\t\n"
  - say: All done
steps:
  - prompt: save it
  - expect_model: { tool_result: the record is saved }
    label: called
  - expect_mcp: { server: store, method: tools/call, params: { name: save, arguments: { $equals: *arguments } }, wait: 1s }
    label: arguments_kept
