description: Of two servers on one host, neither is sent the token of the other.
kind: requirement
spec: 2025-11-25 basic/authorization#token-handling
level: { 2025-06-18: must }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: true
    ready: false
  diary:
    preset: echo
    transport: http
    oauth: true
    ready: false
steps:
  - do: authorize
    label: signed_in
  - do: { action: authorize, server: diary }
    label: second_signed_in
  # Neither token expires, so a refused one is foreign.
  - expect_mcp: { http: { status: 401 }, headers: { authorization: { $absent: false } }, absent: true }
    label: none_crossed
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: diary, method: tools/list, wait: 20s }
    label: second_listed
