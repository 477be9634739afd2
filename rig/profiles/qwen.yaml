description: Qwen Code
program: qwen
version: 0.24.4
package: { npm: "@qwen-code/qwen-code", node: 22 }
features: [oauth, oauth_refresh, roots, resources, prompts, reconnect, images]
cannot:
  stateless: 2026-07-28 is behind a server's setting `versionNegotiation`, which is off by default

# The footer has this once the client has started.
vars: { hint: Ask permissions }
env:
  OPENAI_API_KEY: dummy
  OPENAI_BASE_URL: "{{model_url}}/v1"
  OPENAI_MODEL: fake-model
  NODE_COMPILE_CACHE: "{{home}}/compiled"
  QWEN_CODE_NO_RELAUNCH: "true"
  QWEN_CODE_DISABLE_PRECONNECT: "1"
  QWEN_DISABLE_AUTO_TITLE: "1"
  QWEN_CODE_SYSTEM_SETTINGS_PATH: "{{home}}/no-system-settings.json"
  QWEN_CODE_SYSTEM_DEFAULTS_PATH: "{{home}}/no-system-defaults.json"
shared_cache: [~/compiled]
settings_file: ~/.qwen/settings.json
files:
  ~/.qwen/settings.json:
    security: { auth: { selectedType: openai } }
    general: { enableAutoUpdate: false, preventSystemSleep: false }
    privacy: { usageStatisticsEnabled: false }
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false }
    # Its usual mode has the model judge each call. Its own ripgrep needs an install script.
    tools: { approvalMode: default, useRipgrep: false }
    ui:
      # The feedback survey opens at random and takes keys.
      enableUserFeedback: false
      enableFollowupSuggestions: false
      hideBanner: true
      hideTips: true
      accessibility: { enableLoadingPhrases: false }
read_from_parents: [.qwen, QWEN.md]
logs: [~/.qwen/debug/*.txt]

servers:
  key: mcpServers
  stdio: { command: "{{command}}", args: "{{args}}" }
  http: { httpUrl: "{{url}}" }
  sse: { url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  oauth_client: { entry: { oauth: { clientId: "{{client_id}}" } } }
  oauth_secret: { entry: { oauth: { clientSecret: "{{client_secret}}" } } }
  timeout: { entry: { timeout: "{{timeout_ms}}" } }
  project: { file: .qwen/settings.json }
approval:
  allow: { entry: { trust: true } }
  allow_built_in:
    files: { ~/.qwen/settings.json: { permissions: { allow: ["{{tool}}"] } } }
  ask_built_in:
    files: { ~/.qwen/settings.json: { permissions: { ask: ["{{tool}}"] } } }
trust_ca:
  env: { NODE_EXTRA_CA_CERTS: "{{ca_file}}" }

model:
  tool_name: "mcp__{server}__{tool}"
  side_requests:
    - { name: memory, when: { system: managed memory extraction subagent } }
  tool_search:
    tool: tool_search
    arguments: { query: "select:{name}", max_results: 20 }
    at_once: 20
    listed_after: '(?m)^(## Deferred Tools|### Bundled|#### \S+)$'
    withdrawn_after: following MCP tools are no longer available
    dispatcher: { tool: tool_call, name_key: name, arguments_key: arguments }

headless:
  args: ["--prompt={{text}}"]
  resume: [--continue, "--prompt={{text}}"]
  # Here it denies each editing tool that is not allowed, and that denies the other one and a shell's `>` too.
  approval:
    allow_built_in:
      files: { ~/.qwen/settings.json: { permissions: { allow: ["{{tool}}", edit, write_file] } } }
resume:
  args: [--continue]

wait: 40s
# An Enter that is read together with text is dropped.
keys: { echo: 20s, before_enter: 100ms, after_escape: 100ms, redraw: 100ms }
ready:
  input:
    - wait: { shows: { regex: '{{hint}}|Untrusted MCP server' } }
    # A project's servers cannot be accepted beforehand.
    - repeat: { press: enter, until: { shows: Type your message }, every: 5s }
idle: &idle { shows: { regex: '─\n[>*] ' }, hides: esc to cancel }
# A dialog is drawn before it listens to keys, and loses an Enter that closely follows an arrow.
# So its keys are repeated.
actions:
  prompt:
    - &close_panels { repeat: { press: esc, until: { hides: { regex: 'Esc to (close|back|go back)' } }, every: 2s } }
    - paste: "{{text}}"
    - press: enter
  # It knows a server's prompts some time after the start. Other commands may suggest only their subcommands.
  slash_command:
    - *close_panels
    - paste: "{{command}}"
    - linger: { until: { shows: { regex: '─\n +(> )?({{name}}( |$)|help \[MCP\])' } }, at_most: 5s }
    - paste: "{{args}}"
    - press: enter
  list_tools:
    - *close_panels
    - &started { wait: { shows: "{{hint}}" } }
    - &type_mcp { paste: /mcp }
    - &see_completion { wait: { shows: Open MCP management } }
    - press: enter
    - &see_servers { wait: { shows: { regex: '❯ .* · ' } } }
    - &select_server { repeat: { press: down, until: { shows: { regex: '❯ {{server}} +·' } }, every: 5s } }
    - &open_server { repeat: { press: enter, until: { shows: { regex: '│ Status: ' } }, every: 5s } }
    - repeat: { press: enter, until: { shows: "Tools for {{server}}" }, every: 5s }
  approve:
    - &see_question { wait: { shows: { regex: '› 1\. Yes, allow once' } } }
    - press: enter
    # The input is back, or the call is marked as scheduled while the next is asked about.
    - repeat: { press: enter, until: { shows: { regex: '─\n[>*] |│ o  \S' } }, every: 5s }
  deny:
    - *see_question
    - repeat: { press: down, until: { shows: { regex: '› [2-4]\.' } }, every: 5s }
    - press: esc
  cancel:
    - wait: { shows: esc to cancel }
    - repeat: { press: esc, until: *idle, every: 5s }
  quit:
    - *close_panels
    - *started
    - paste: /quit
    - wait: { shows: exit the cli }
    - press: enter
  interrupt:
    # It takes two within a second.
    - repeat: { press: ctrl+c, until: { shows: Agent powering down }, every: 400ms }
  see_connected:
    - *close_panels
    - *started
    - *type_mcp
    - *see_completion
    - press: enter
    - wait: { shows: { regex: ' {{server}} +· ✓ connected' } }
    - *close_panels
  see_failed:
    - *close_panels
    # The list is a snapshot, but the footer is live.
    - wait: { shows: { regex: '{{hint}}.*MCPs? offline' } }
    - *type_mcp
    - *see_completion
    - press: enter
    - wait: { shows: { regex: ' {{server}} +· ✗ disconnected' } }
    # Only the server's own page has its error.
    - *select_server
    - *open_server
  reconnect:
    - *close_panels
    - *started
    - *type_mcp
    - *see_completion
    - press: enter
    - *see_servers
    - *select_server
    - *open_server
    # Only a lost server has the entry Reconnect.
    - repeat: { press: down, until: { shows: { regex: '› +Disable' } }, every: 5s }
    - repeat: { press: enter, until: { shows: { regex: '│\W+Enable' } }, every: 5s }
    - repeat: { press: enter, until: { hides: { regex: '│\W+Enable' } }, every: 5s }
    - wait: { shows: { regex: 'Status: +✓ connected' } }
    - *close_panels
  authorize:
    - *close_panels
    - *started
    - *type_mcp
    - *see_completion
    - press: enter
    - *see_servers
    - *select_server
    - *open_server
    - &on_authenticate { repeat: { press: up, until: { shows: { regex: '› +(Re-)?authenticate' } }, every: 5s } }
    - &authenticate { repeat: { press: enter, until: { shows: OAuth Authentication }, every: 5s } }
    # Only a success leads back to the server's page.
    - wait: { shows: { regex: 'Authentication successful|│ Status: ' } }
    - *close_panels
  start_sign_in:
    - *close_panels
    - *started
    - *type_mcp
    - *see_completion
    - press: enter
    - *see_servers
    - *select_server
    - *open_server
    - *on_authenticate
    - *authenticate
  # It never asks.
  accept_sign_in:
    - wait: *idle
  run_prompt:
    - *close_panels
    - &name_prompt { paste: "/{{name}}" }
    - &prompt_suggested { wait: { shows: Show help for this prompt } }
    - press: enter
  run_prompt_with:
    - *close_panels
    - *name_prompt
    - *prompt_suggested
    - paste: " {{text}}"
    - wait: { hides: Show help for this prompt }
    - press: enter
  read_resource:
    - *close_panels
    - paste: "@{{server}}:{{uri}} what about this"
    - press: enter
  add_root:
    - *close_panels
    - paste: "/directory add {{text}} "
    - press: enter
    - wait: { shows: Successfully added directories }
  clear:
    - *close_panels
    - paste: /clear
    - wait: { shows: Clear conversation history }
    - press: enter

versions:
  "<0.16":
    version: 0.15.10
    package: { npm: "@qwen-code/qwen-code", node: 20 }
    features: [oauth, oauth_refresh, roots, prompts, reconnect, images]
    cannot: { stateless: it does not know 2026-07-28 }
    # This replaces a spinner once every server has connected or failed.
    vars: { hint: "? for shortcuts" }
    ready:
      input:
        - wait: { shows: Type your message }
      settled:
        - *started
    actions: { read_resource: null, add_root: null }
