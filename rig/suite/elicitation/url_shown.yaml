description: The whole address that a server wants opened is shown before the user decides.
kind: requirement
level: { 2025-06-18: none, 2025-11-25: must }
spec: 2025-11-25 client/elicitation#safe-url-handling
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
  - expect_screen: { text: "{{server.site.url}}?order=7&to=desk", wait: 5s }
    label: whole_address
  - do: decline_url
    label: declined
