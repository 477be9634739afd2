description: A client that listens for changes of the tools on stdio does so again on the server's next process.
kind: requirement
level: must
spec: 2026-07-28 basic/patterns/subscriptions#graceful-closure
protocol: strict
requires: [list_changed]
wait: 15s
servers:
  shifting:
    revisions: "2026-07-28"
    preset: echo
steps:
  - expect_mcp: { server: shifting, method: subscriptions/listen, params: { notifications: { toolsListChanged: true } } }
    label: listens
  - do: reconnect
    label: reconnected
  - expect_mcp:
      server: shifting
      method: subscriptions/listen
      params: { notifications: { toolsListChanged: true } }
      after: { process: started }
      since: reconnected
    label: listens_again
