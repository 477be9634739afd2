description: A space in a root's folder is percent-encoded, as a URI needs.
kind: requirement
level: must
spec: 2025-11-25 client/roots#root
protocol: strict
requires: [root_changes]
files: { ~/old annex/plan.txt: a plan }
servers:
  notes: { preset: echo }
steps:
  - do: { action: add_root, text: "{{home}}/old annex" }
    label: added
  - server: { name: notes, request: roots/list }
  - expect_mcp: { server: notes, response_to: roots/list, result: { roots: { $contains: { uri: { $regex: "^file://.*/old%20annex/?$" } } } }, wait: 15s }
    label: encoded
