description: When a server gains a tool, and when it loses one, the gateway tells its client, and its list follows.
kind: requirement
level: should
spec: 2025-11-25 server/tools#list-changed-notification
protocol: strict
extends: _notes.yaml
# The rule is for a gateway that declares `listChanged`, and whose list follows those of its servers.
requires: [list_changed]
wait: 5s
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - server: { name: notes, add_tools: [{ name: write, description: Writes the note. }] }
  - expect_notification: notifications/tools/list_changed
    label: told_of_gain
  - list_tools:
    label: listed_again
  - expect_reply: { tools: [{ server: notes, tool: read }, { server: notes, tool: write }], poll: 100ms }
    label: has_both
  - server: { name: notes, remove_tools: [read] }
  - expect_notification: notifications/tools/list_changed
    label: told_of_loss
  - list_tools:
    label: listed_at_last
  - expect_reply: { tools: [{ server: notes, tool: write }], without_tools: [{ server: notes, tool: read }], poll: 100ms }
    label: has_one
