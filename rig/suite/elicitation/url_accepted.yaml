description: An address that the user agrees to goes to the browser as it is, and the server is told `accept`.
kind: tolerance
level: { 2025-06-18: none, 2025-11-25: may }
spec: 2025-11-25 client/elicitation#url-mode-elicitation-requests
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
  - say: All done
steps:
  - prompt: sign the book
    label: prompted
  - expect_mcp: { server: desk, sent: { method: elicitation/create } }
    label: asked
  - expect_screen: { text: Pay the fee first, wait: 15s }
    label: shown
  - do: accept_url
    label: accepted
  - expect_file: { path: ~/opened, text: "{{server.site.url}}?order=7&to=desk", wait: 15s }
    label: opened
  - expect_mcp: { server: desk, response_to: elicitation/create, result: { action: accept }, wait: 15s }
    label: answer
  - server: { name: desk, notify: { method: notifications/elicitation/complete, params: { elicitationId: fee } } }
  - expect_model: { tool_result: the answer was accept }
    label: result_arrives
