description: Each result and each error has the id of its request, be that 0 or a text of digits.
kind: requirement
level: must
spec: 2025-11-25 basic#responses
protocol: strict
extends: _notes.yaml
wait: 5s
steps:
  - initialize:
    label: greeted
  - request: { method: tools/list, id: 0 }
    label: zero_answered
  - expect_reply: { path: id, equals: 0 }
    label: zero_kept
  - request: { method: tools/list, id: "12" }
    label: text_answered
  - expect_reply: { path: id, equals: "12" }
    label: text_kept
  - request: { method: no/such_method, id: "13" }
    label: unknown_answered
  - expect_reply: { outcome: error, path: id, equals: "13" }
    label: kept_in_error
