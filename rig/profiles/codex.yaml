description: Codex CLI
program: codex
version: 0.177.3
package: { npm: "@openai/codex", node: 16 }
features: [oauth, oauth_refresh, stateless, elicitation, url_elicitation, resources, images]
cannot:
  read_resource: only its model can ask for a resource
  reconnect: its /mcp only lists servers and signs in
  sse: it has only stdio and streamable HTTP
  stateless_http: over HTTP, 2026-07-28 is behind its flag `mcp_2026_07_28`, which is off by default

env:
  SCRIPTED_API_KEY: dummy
  # It always asks GitHub for a tip, and cannot exit until that name's lookup gives up after 5 s. A closed port spares the lookup.
  HTTPS_PROXY: http://127.0.0.1:1
  NO_PROXY: 127.0.0.1,localhost
settings_file: ~/.codex/config.toml
files:
  ~/.codex/config.toml:
    # With a name from its own catalogue, Codex hides tools behind a search or code mode.
    model: fake-model
    model_provider: scripted
    check_for_update_on_startup: false
    model_providers:
      scripted: { name: scripted, base_url: "{{model_url}}/v1", env_key: SCRIPTED_API_KEY }
    projects:
      "{{project}}": { trust_level: trusted }
    # The daemon copies 400 MB into each new home, and plugins run git against GitHub.
    features: { daemon_auto_start: false, plugins: false }
    analytics: { enabled: false }
    tui: { animations: false }
read_from_parents: [.codex]

servers:
  key: mcp_servers
  stdio: { command: "{{command}}", args: "{{args}}" }
  http: { url: "{{url}}" }
  headers: { entry: { http_headers: "{{headers}}" } }
  oauth_client: { entry: { oauth: { client_id: "{{client_id}}" } } }
  oauth_secret: { entry: { oauth: { client_secret: "{{client_secret}}" } } }
  timeout: { entry: { startup_timeout_sec: "{{timeout_s}}", tool_timeout_sec: "{{timeout_s}}" } }
  project: { file: .codex/config.toml }
approval:
  allow: { entry: { default_tools_approval_mode: approve } }
  # No layers for its own tools: it runs commands in its sandbox, and asks only if the model wants to leave that.
trust_ca:
  env: { SSL_CERT_FILE: "{{ca_file}}" }

model:
  tool_name: "mcp__{server}__{tool}"
  side_requests:
    - { name: title, when: { header: { x-codex-turn-metadata: thread_title } }, reply: { title: Untitled } }
  tool_search: { tool: tool_search, arguments: { query: "{server} {tool}" } }
  code_mode:
    tool: exec
    list: text(JSON.stringify(ALL_TOOLS.map(tool => tool.name)))
    describe: >-
      ALL_TOOLS.filter(tool => {names}.includes(tool.name))
      .forEach(tool => text(JSON.stringify({ ...tool, length: tool.description.length })))
    call: text(await tools.{name}({arguments}))
default_model:
  files: { ~/.codex/config.toml: { model: null } }
asks_model_after_denial: true
asks_model_after_built_in_denial: false

headless:
  # By itself it soon goes on without a server that is still starting, which a busy machine brings about.
  args: [exec, --skip-git-repo-check, &await_servers --config=mcp_optional_startup_grace_ms=10000, "{{args}}", --, "{{text}}"]
  resume: [exec, --skip-git-repo-check, *await_servers, "{{args}}", resume, --last, --, "{{text}}"]
resume: { args: [resume, --last] }

wait: 40s
# Within 120 ms of typed keys, Enter is taken for a part of a paste. `disable_paste_burst` cannot spare the pause:
# until one key has come in a quiet moment, each dialog drops the first keys.
keys: { echo: 5s, before_enter: 200ms, after_escape: 100ms }
ready:
  input:
    - wait: { shows: { regex: '\S+ default ·' } }
idle: { status: { regex: "state=(idle|done|error)" } }
actions:
  prompt:
    - paste: "{{text}}"
    - type: "\r"
  slash_command:
    - paste: "{{command}}"
    - wait: { shows: { regex: '^› /{{name}}  +\S' } }
    - paste: "{{args}}"
    - type: "\r"
    - wait: { hides: { regex: '^› {{command}}( |$)' } }
  list_tools:
    - paste: /mcp verbose
    - type: "\r"
    - wait: { shows: "{{server}}: " }
  approve:
    - wait: { shows: { regex: MCP server to run tool|Would you like to run the following command }, status: blocked }
    - press: enter
  deny:
    - wait: { shows: { regex: MCP server to run tool|Would you like to run the following command }, status: blocked }
    - press: esc
  cancel:
    - press: esc
    - wait: { status: { regex: "state=(idle|done|error)" } }
  quit:
    - paste: /quit
    - type: "\r"
  interrupt:
    - repeat: { press: ctrl+c, until: { status: clear }, every: 2s }
  see_connected:
    - paste: /mcp
    - type: "\r"
    - wait: { shows: { text: "{{server}}: connected", new: true } }
  see_failed:
    - paste: /mcp
    - type: "\r"
    - wait: { shows: { text: "{{server}}: failed", new: true } }
  accept_form:
    - &see_form { wait: { status: blocked } }
    - type: "{{text}}\r"
    - &form_closed { wait: &unblocked { status: { regex: "state=(working|idle|done)" } } }
  correct_form:
    - *see_form
    - type: "{{text}}x"
    - wait: { shows: "› {{text}}x" }
    - press: backspace
    - type: "\r"
    - *form_closed
  try_form:
    - *see_form
    - type: "{{text}}\r"
    - repeat: { press: esc, until: *unblocked, every: 3s }
  accept_defaults:
    - *see_form
    - repeat: { press: enter, until: *unblocked, every: 500ms }
  decline_form:
    - *see_form
    - press: f6
    - *form_closed
  cancel_form:
    - *see_form
    - press: esc
    - *form_closed
  accept_url:
    - &see_address { wait: { shows: 1. Open link } }
    - press: enter
    - wait: { shows: I finished }
    - press: enter
  decline_url:
    - *see_address
    - press: esc
  clear:
    - paste: /clear
    - type: "\r"
    - wait: { hides: { regex: '^• ' } }
  authorize:
    - paste: /mcp login {{server}}
    - type: "\r"
    - wait: { shows: { text: Signed in, new: true } }
  start_sign_in:
    - paste: /mcp login {{server}}
    - type: "\r"
  # It never asks.
  accept_sign_in:
    - wait: { status: { regex: "state=(idle|done|error)" } }

versions:
  # These report no status to the terminal, so their screen has to tell.
  # The lower bound keeps out forks that count from 0.1.
  ">=0.100 <0.163":
    version: 0.160.1
    idle: &not_working { hides: esc to interrupt }
    actions:
      approve:
        - &see_question { wait: { shows: { regex: MCP server to run tool|Would you like to run the following command } } }
        - press: enter
      deny:
        - *see_question
        - press: esc
      cancel:
        - press: esc
        - wait: *not_working
      accept_sign_in:
        - wait: *not_working
      interrupt: null
      accept_form: null
      correct_form: null
      try_form: null
      accept_defaults: null
      decline_form: null
      cancel_form: null
