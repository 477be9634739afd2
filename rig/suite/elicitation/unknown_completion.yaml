description: The news that some other elicitation is complete does not settle the one that is open.
kind: requirement
level: { 2025-06-18: none, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#completion-notifications-for-url-mode-elicitation
protocol: strict
requires: [url_elicitation]
# A browser that only notes what it is given.
env: { BROWSER: "{{home}}/bin/xdg-open" }
files:
  ~/bin/xdg-open: &browser |
    #!/bin/sh
    echo "$@" >>"{{home}}/opened"
  ~/bin/open: *browser
servers:
  site: { transport: http, tls: valid, configured: false }
  desk:
    tools:
      - name: sign
        description: Signs the guest book.
        steps:
          - request:
              method: elicitation/create
              params: { mode: url, elicitationId: fee, message: Pay the fee first, url: "{{server.site.url}}?order=7&to=desk" }
        result: the answer was {{answer.action}}
model:
  - call: { server: desk, tool: sign }
  - { say: All done, optional: true }
steps:
  - prompt: sign the book
    label: prompted
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
    label: asked
  - expect_screen: { text: Pay the fee first, wait: 15s }
    label: shown
  - server: { name: desk, notify: { method: notifications/elicitation/complete, params: { elicitationId: other } } }
  # Time for a wrong client to act on it.
  - pause: 2s
  - expect_screen: { text: Pay the fee first, wait: 1s }
    label: still_shown
  - do: decline_url
    label: declined
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: { $regex: "^(decline|cancel)$" } }, wait: 15s }
    label: answer
