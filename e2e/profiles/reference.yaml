description: The reference client of this repository
program: reference-client
version: 0.1.0
features: [oauth, stateless, elicitation, roots, list_changed, reconnect, images]

settings_file: ~/.reference-client/config.json
files:
  ~/.reference-client/config.json:
    model: { api: openai-chat, base_url: "{{model_url}}", name: fake-model, api_key: dummy }

servers:
  key: servers
  stdio: { transport: stdio, command: "{{command}}", args: "{{args}}" }
  http: { transport: http, url: "{{url}}" }
  sse: { transport: sse, url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  timeout: { entry: { timeout_ms: "{{timeout_ms}}" } }
approval:
  allow: { entry: { trusted: true } }
trust_ca:
  env: { SSL_CERT_FILE: "{{ca_file}}" }
model: { tool_name: "{server}__{tool}" }
asks_model_after_denial: true

headless: { args: ["--prompt={{text}}"], resume: [--resume, "--prompt={{text}}"] }
resume: { args: [--resume] }

keys: { gap: 0ms, after_escape: 50ms }
ready:
  input:
    - wait: { title: "reference-client:" }
  settled:
    - wait: { shows: Ready. }
idle: { title: idle }
actions:
  prompt:
    - paste: "{{text}}"
    - press: enter
  list_tools:
    - type: "/mcp list\r"
  approve:
    - wait: { title: asking, shows: { regex: 'Allow .* \[y/n\]\s*\z' } }
    - press: "y"
    - wait: { shows: { text: Allowed., new: true } }
  deny:
    - wait: { title: asking, shows: { regex: 'Allow .* \[y/n\]\s*\z' } }
    - press: "n"
    - wait: { shows: { text: Denied., new: true } }
  cancel:
    - press: esc
    - wait: { shows: { text: Cancelled., new: true } }
  quit:
    - type: "/quit\r"
  interrupt:
    - press: ctrl+c
    - press: ctrl+c
  see_connected:
    - type: "/mcp list\r"
    - wait: { shows: { text: "{{server}}: connected", new: true } }
  see_failed:
    - type: "/mcp list\r"
    - wait: { shows: { text: "{{server}}: disconnected", new: true } }
  reconnect:
    - type: "/mcp reconnect {{server}}\r"
    - wait: { shows: { text: "{{server}}: connected", new: true } }
  accept_form:
    - wait: { title: asking, shows: { regex: 'Answer the server\? \[y/n\]\s*\z' } }
    - type: "y{{text}}\r"
    - wait: { shows: { text: Answered., new: true } }
  decline_form:
    - wait: { title: asking, shows: { regex: 'Answer the server\? \[y/n\]\s*\z' } }
    - press: "n"
    - wait: { shows: { text: Declined., new: true } }
  # It signs in by itself at start.
  authorize:
    - wait: { shows: Ready. }
