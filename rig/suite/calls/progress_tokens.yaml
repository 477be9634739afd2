description: >-
  Each progress token that the client gives is a string or an integer, and no two requests that are open at once share
  one.
kind: requirement
level: must
spec: 2025-11-25 basic/utilities/progress#progress-flow
protocol: strict
servers:
  notes:
    tools:
      # The hint lets clients run the calls at once. One that does not may still list the tools meanwhile.
      - name: read
        description: Reads a page.
        annotations: { readOnlyHint: true }
        inputSchema: { type: object, properties: { page: { type: integer } } }
        steps: [{ notify: notifications/tools/list_changed }, { work: { times: 3, every: 250ms } }]
model:
  - calls:
      - { server: notes, tool: read, arguments: { page: 1 } }
      - { server: notes, tool: read, arguments: { page: 2 } }
  - say: All done
steps:
  - prompt: read both pages
  - expect_mcp: { server: notes, method: tools/call, count: { min: 2 } }
    label: both_called
  - expect_mcp: { server: notes, violation: progress-token, absent: true }
    label: tokens_valid
