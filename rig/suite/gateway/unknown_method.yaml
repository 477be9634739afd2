description: A method that does not exist gets JSON-RPC's error -32601, and the session goes on.
kind: tolerance
level: none
spec: 2025-11-25 basic#error-responses
protocol: strict
# That it gets some error is a MUST, which `request_ids` tests. JSON-RPC defines the code, but does not demand it.
extends: _notes.yaml
wait: 5s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - request: { method: no/such_method, as: unknown }
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_reply: { to: unknown, error_code: -32601 }
    label: error_code
