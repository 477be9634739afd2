description: Crush
program: crush
version: 0.46.1
package: { conda: crush }
features: [roots, root_changes, resources, prompts, list_changed, images]
cannot:
  pagination: it reads only the first page of `tools/list`
  add_root: its list of roots is always empty
  timeout: its setting limits only the start and a ping, and nothing limits a call
  list_tools: no view names a server's tools
  reconnect: no command reconnects a server
  headless_resume: "`crush run` always begins a new conversation"

settings_file: ~/.config/crush/crush.json
files:
  ~/.config/crush/crush.json:
    options: { disable_provider_auto_update: true, disable_default_providers: true, disable_metrics: true, auto_lsp: false }
    providers:
      scripted:
        type: openai-compat
        base_url: "{{model_url}}/v1"
        api_key: dummy
        models: [{ id: fake-model, name: fake-model, context_window: 1000000, default_max_tokens: 8000, supports_attachments: true }]
    models:
      large: &model { provider: scripted, model: fake-model }
      small: *model
  # Without it, a project that has files begins with a question.
  .crush/init: ""
read_from_parents: [crush.json, .crush.json, .crush]
logs: [.crush/logs/*.log]

servers:
  key: mcp
  stdio: { type: stdio, command: "{{command}}", args: "{{args}}" }
  http: { type: http, url: "{{url}}" }
  sse: { type: sse, url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  project: { file: crush.json }
approval:
  # Its list of allowed tools takes only whole names.
  allow: { args: [--yolo] }
  allow_built_in:
    files: { ~/.config/crush/crush.json: { permissions: { allowed_tools: ["{{tool}}"] } } }
asks_model_after_denial: false
trust_ca:
  env: { SSL_CERT_FILE: "{{ca_file}}" }

model:
  tool_name: "mcp_{server}_{tool}"
  side_requests:
    - { name: title, when: { system: you will generate a short title }, reply: Untitled }

headless:
  args: [run, --quiet, "{{args}}", --, "{{text}}"]
  # It approves every call by itself, and does not know the flag.
  approval: { allow: {} }
resume:
  args: []
  ready:
    tool_pages: first
    input:
      - &see_input { wait: { shows: &placeholder { regex: '^ +[>!] +(Ready|Yolo mode)' } } }
      - press: ctrl+s
      - wait: { shows: { regex: 'Sessions ╱' } }
      - press: enter
      - wait: { shows: tab focus chat, hides: { regex: 'Sessions ╱' } }
    listed: &listed
      - wait: { shows: { regex: '● {{server}}( +\d| error| *$)' } }

keys: { after_escape: 100ms }
ready:
  tool_pages: first
  input:
    - *see_input
  listed: *listed
idle: &idle { shows: *placeholder, hides: &busy { regex: '^ esc ' } }
actions:
  prompt:
    - paste: "{{text}}"
    - press: enter
  approve:
    - &see_question { wait: { shows: Permission Required } }
    - press: a
  deny:
    - *see_question
    - press: d
    - wait: { hides: Permission Required }
  cancel:
    - wait: { shows: *busy }
    # It takes two within two seconds.
    - press: esc
    - repeat: { press: esc, until: *idle, every: 1s }
  quit:
    - paste: quit
    - press: enter
    - &see_farewell { wait: { shows: "Are you sure you want to quit?" } }
    - press: "y"
  interrupt:
    - press: ctrl+c
    - *see_farewell
    - press: ctrl+c
  see_connected:
    - wait: { shows: { regex: '● {{server}}( +\d| *$)' } }
  see_failed:
    - wait: { shows: "● {{server}} error" }
  run_prompt:
    - &open_commands { press: ctrl+p }
    - &see_tabs { wait: { shows: { regex: 'Commands ╱.* MCP' } } }
    - press: tab
    - &name_prompt { type: "{{name}}" }
    - &prompt_listed { wait: { shows: { regex: '> {{name}} [\s\S]*│ +{{name}} ' } } }
    - press: enter
    - &dialog_closed { wait: { hides: ╭ } }
  run_prompt_with:
    - *open_commands
    - *see_tabs
    - press: tab
    - *name_prompt
    - *prompt_listed
    - press: enter
    - wait: { shows: ↓/tab next }
    - type_words: { text: "{{text}}", between: tab }
    # Enter submits only in the last field.
    - repeat: { press: enter, until: { hides: ↓/tab next }, every: 1s }
    - *dialog_closed
  read_resource:
    - type: "@"
    - wait: { shows: "{{server}}/{{name}}" }
    - type: "{{name}}"
    - press: enter
    # A message that is sent before the resource is attached goes without it. A failure to read it shows nothing.
    - linger: { until: { shows: { regex: '≡ +{{name}}\s+[>!] ' } }, at_most: 10s }
    - paste: " what about this"
    - press: enter
  clear:
    # It refuses until the reply's stream has ended, which may be after its text shows.
    - wait: *idle
    - press: ctrl+n
    - wait: { shows: commands, hides: tab focus chat }
