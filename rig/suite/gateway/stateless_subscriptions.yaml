description: A change of tools is announced with the id of the subscription that asked for it, and on no other.
kind: requirement
level: should
spec: 2026-07-28 server/tools#list-changed-notification
protocol: strict
extends: _stateless.yaml
requires: [list_changed]
each: { front: [stdio, http] }
front: { transport: "{{each.front}}", stateless: true }
wait: 5s
steps:
  - list_tools:
    label: listed
  - request: { method: subscriptions/listen, params: { notifications: { toolsListChanged: true } }, id: 7, as: tools }
  - expect_notification:
      method: notifications/subscriptions/acknowledged
      params: { _meta: { io.modelcontextprotocol/subscriptionId: 7 }, notifications: { toolsListChanged: true } }
    label: acknowledged
  - request: { method: subscriptions/listen, params: { notifications: { promptsListChanged: true } }, id: 8, as: prompts }
  - expect_notification:
      method: notifications/subscriptions/acknowledged
      params: { _meta: { io.modelcontextprotocol/subscriptionId: 8 } }
    label: other_acknowledged
  - server: { name: notes, add_tools: [{ name: write, description: Writes the note. }] }
  - expect_notification:
      method: notifications/tools/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: 7 } }
    label: told
  - server: { name: notes, remove_tools: [write] }
  - expect_notification:
      method: notifications/tools/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: { $not: 8 } } }
    label: only_who_asked
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
