description: A client that declares `listChanged` tells the server of a new root, and then lists it.
kind: requirement
level: must
spec: 2025-11-25 client/roots#root-list-changes
protocol: strict
requires: [root_changes]
files: { ~/annex/plan.txt: a plan }
servers:
  notes: { preset: echo }
steps:
  - expect_mcp: { server: notes, method: initialize, params: { capabilities: { roots: { listChanged: true } } } }
    label: declared
  - server: { name: notes, request: roots/list }
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $absent: false } }, wait: 15s }
    label: answered
  - do: { action: add_root, text: "{{home}}/annex" }
    label: added
  - expect_mcp: { server: notes, method: notifications/roots/list_changed, since: added, wait: 15s }
    label: announced
  - server: { name: notes, request: roots/list }
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $contains: { uri: { $regex: "/annex/?$" } } } }, wait: 15s }
    label: new_root_listed
