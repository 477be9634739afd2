description: The reference client of this repository
program: reference-client
version: 0.1.0
features:
  [oauth, oauth_refresh, stateless, elicitation, url_elicitation, sampling, sampling_without_tools, roots, root_changes, resources, prompts,
   completion, tasks, list_changed, reconnect, images]

settings_file: ~/.reference-client/config.json
files:
  ~/.reference-client/config.json:
    model: { api: openai-chat, base_url: "{{model_url}}", name: fake-model, api_key: dummy }

servers:
  key: servers
  stdio: { transport: stdio, command: "{{command}}", args: "{{args}}" }
  http: { transport: http, url: "{{url}}", oauth: { client_document: "https://reference-client.invalid/client.json" } }
  sse: { transport: sse, url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  timeout: { entry: { timeout_ms: "{{timeout_ms}}" } }
  oauth_client: { entry: { oauth: { client_id: "{{client_id}}" } } }
  oauth_secret: { entry: { oauth: { client_secret: "{{client_secret}}" } } }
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
    - &see_form
      wait: { title: asking, shows: { regex: 'Answer the server\? \[y/n\]\s*\z' } }
    - type: "y{{text}}\r"
    - wait: { shows: { text: Answered., new: true } }
  correct_form:
    - *see_form
    - type: "y{{text}}x"
    - press: backspace
    - press: enter
    - wait: { shows: { text: Answered., new: true } }
  try_form:
    - *see_form
    - type: "y{{text}}\r"
    - wait: { shows: { regex: '^(Enter |Answered)', new: true } }
    - repeat: { press: esc, until: { shows: { regex: Answered|Form cancelled } }, every: 3s }
  accept_defaults:
    - *see_form
    - press: "y"
    - repeat: { press: enter, until: { shows: Answered. }, every: 100ms }
  cancel_form:
    - *see_form
    - press: esc
    - wait: { shows: { text: Form cancelled., new: true } }
  accept_url:
    - &see_address
      wait: { title: asking, shows: Open this address? }
    - press: "y"
  decline_url:
    - *see_address
    - press: "n"
  review_sampling:
    - &see_sampling
      wait: { title: asking, shows: Let it? }
  approve_sampling:
    - *see_sampling
    - press: "y"
  deny_sampling:
    - *see_sampling
    - press: "n"
  run_prompt:
    - paste: /prompt {{server}} {{name}}
    - press: enter
  run_prompt_with:
    - paste: /prompt {{server}} {{name}} {{text}}
    - press: enter
  read_resource:
    - paste: /read {{server}} {{uri}} what about this
    - press: enter
  begin_argument:
    - type: /prompt {{server}} {{name}} {{text}}
  begin_uri:
    - type: /read {{server}} {{uri}}{{text}}
  add_root:
    - type: "/root {{text}}\r"
    - wait: { shows: { text: Root added., new: true } }
  clear:
    - type: "/clear\r"
    - wait: { shows: Cleared. }
  decline_form:
    - *see_form
    - press: "n"
    - wait: { shows: { text: Declined., new: true } }
  # It signs in by itself at start.
  authorize:
    - wait: { shows: Ready. }
  start_sign_in:
    - wait: { shows: { regex: 'Sign in to {{server}} at|Ready\.' } }
  accept_sign_in:
    - wait: { title: idle }
