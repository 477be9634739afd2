description: opencode
program: opencode
version: 1.19.5
package: { npm: opencode-ai, executable: "opencode-{platform}/bin/opencode" }
features: [oauth, oauth_refresh, roots, resources, prompts, list_changed, images]
cannot:
  list_tools: no view names a server's tools

# These spare downloads and start-up work. None of them touches MCP.
env:
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_MODELS_PATH: "{{home}}/no-models.json"
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1"
  OPENCODE_DISABLE_FFF: "1"
  OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: "1"
  BUN_JSC_useDFGJIT: "0"
  BUN_JSC_useOMGJIT: "0"
  BUN_JSC_numberOfGCMarkers: "1"
settings_file: ~/.config/opencode/opencode.json
files:
  ~/.config/opencode/opencode.json:
    autoupdate: false
    snapshot: false
    model: scripted/fake-model
    enabled_providers: [scripted]
    provider:
      scripted:
        npm: "@ai-sdk/openai-compatible"
        options: { baseURL: "{{model_url}}/v1", apiKey: dummy }
        models:
          fake-model: { modalities: { input: [text, image], output: [text] } }
    experimental: { disable_paste_summary: true }
    agent: { title: { disable: true } }
  ~/no-models.json: "{}"
  ~/.local/state/opencode/kv.json: { animations_enabled: false }
  # These two spare an `npm install` of the plugin kit at each start.
  ~/.config/opencode/node_modules/.keep: ""
  ~/.config/opencode/package-lock.json: { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } }
read_from_parents: [opencode.json, opencode.jsonc, .opencode]

servers:
  key: mcp
  stdio: { type: local, command: ["{{command}}", "{{args}}"] }
  http: { type: remote, url: "{{url}}" }
  sse: { type: remote, url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  oauth_client: { entry: { oauth: { clientId: "{{client_id}}" } } }
  oauth_secret: { entry: { oauth: { clientSecret: "{{client_secret}}" } } }
  timeout: { entry: { timeout: "{{timeout_ms}}" } }
  project: { file: opencode.json }
approval:
  ask:
    files:
      ~/.config/opencode/opencode.json: { permission: { "{{server}}_*": ask } }
  ask_built_in:
    files:
      # `edit` stands for every tool that changes a file.
      ~/.config/opencode/opencode.json: { permission: { "{{tool}}": ask, edit: ask } }
trust_ca:
  env: { NODE_EXTRA_CA_CERTS: "{{ca_file}}" }

model:
  tool_name: "{server}_{tool}"
  side_requests:
    - { name: title, when: { system: You are a title generator }, reply: Untitled }
  injected_texts: ["^Attached .* from tool result", "^ERROR: Cannot read "]

headless:
  args: [run]
  resume: [run, --continue]
  # It would put quotes around an argument that has a space.
  stdin: "{{text}}"
resume:
  args: [--continue]
  ready:
    input:
      - wait: { shows: { regex: '▣[\s\S]*Build .* fake-model.*\n.*╹' } }
logs: [~/.local/share/opencode/log/*.log]

wait: 40s
keys: { echo: 20s, after_escape: 100ms, redraw: 100ms }
# A prompt waits for the servers by itself, but is dropped until the model's name shows.
ready:
  input:
    - wait: { shows: { regex: 'Ask anything[\s\S]*Build .* fake-model' } }
# ▣ stands under a reply, and a cleared chat has none. ╹ is the corner of the input box, which a permission dialog replaces.
idle: &idle { shows: { regex: '(▣|Ask anything)[\s\S]*╹' }, hides: &busy { regex: 'esc\s+(again to\s+)?interrupt' } }
command_names:
  { clear: new, quit|q: exit, resume|continue: sessions, summarize: compact, mo: models, orgs|switch-org: org, toggle-(.+): $1 }
actions:
  prompt:
    - paste: "{{text}}"
    - press: enter
  # Its own commands run only from the list of suggestions. For any other, the first Enter completes the name.
  slash_command:
    - paste: "{{command}}"
    - wait: { shows: { regex: '\A([^┃]|┃ *[^/ ]|┃  )*┃ /{{name}}(:mcp)? ' } }
    # Arguments that close the list would erase the line.
    - press: ctrl+u
    - wait: { hides: &command_in_box { regex: '┃  {{command}}.*\n( *┃.*\n)+ *╹' } }
    - paste: "{{text}}"
    - wait: { shows: { regex: '\A([^┃]|┃ *[^/ ]|┃  )*┃ /{{name}}(:mcp)? |┃  {{command}} +\S.*\n( *┃.*\n)+ *╹' } }
    - press: enter
    - wait: { hides: { regex: '┃ /{{name}}(:mcp)? .*┃' } }
    - repeat: { press: enter, until: { hides: *command_in_box }, every: 10s }
  approve:
    - wait: { shows: Permission required }
    - press: enter
  deny:
    - wait: { shows: Permission required }
    - press: esc
  cancel:
    - wait: { shows: *busy }
    # It takes two within five seconds.
    - press: esc
    - repeat: { press: esc, until: *idle, every: 1s }
  quit:
    - paste: /quit
    - wait: { shows: Exit the app }
    - press: enter
  interrupt:
    - press: ctrl+c
  see_connected:
    - &open_status { type: "\x18s" }
    - wait: { shows: { regex: '• {{server}} Connected' } }
    - &close_status { repeat: { press: esc, until: { hides: { regex: 'Status +esc' } }, every: 10s } }
  see_failed:
    - *open_status
    # The row gives the error: any text that does not begin with "Connected".
    - wait: { shows: { regex: '• {{server}} \S' }, hides: { regex: '• {{server}} Connected' } }
    - *close_status
  reconnect:
    - &type_mcps { paste: /mcps }
    - &see_completion { wait: { shows: Toggle MCPs } }
    - press: enter
    - &see_servers { wait: { shows: { regex: '{{server}} \w+ +\S+ (En|Dis)abled' } } }
    - &filter { paste: "{{server}}" }
    - &see_filtered { wait: { shows: { regex: 'MCPs +esc\s[\s\S]*  {{server}}( {2}|$)' } } }
    - repeat: { press: space, until: { shows: { regex: '{{server}} \w+ +○ Disabled' } }, every: 40s }
    - press: space
    - &see_enabled { wait: { shows: "{{server}} connected" } }
    - &close_servers { repeat: { press: esc, until: { hides: toggle space }, every: 10s } }
  authorize:
    # Only a subcommand logs in, so it is run from the prompt's shell mode.
    - type: "!"
    - wait: { shows: exit shell mode }
    # The `!` is not echoed, so this key ends the text that Enter waits for.
    - press: end
    - paste: "'{{program}}' mcp auth {{server}}"
    - press: enter
    - wait: { shows: { regex: 'mcp auth {{server}}\s[\s\S]*Authentication[\s┃]+successful' } }
    - wait: *idle
    - *type_mcps
    - *see_completion
    - press: enter
    - *see_servers
    - *filter
    - *see_filtered
    - press: space
    - *see_enabled
    - *close_servers
  start_sign_in:
    - type: "!"
    - wait: { shows: exit shell mode }
    - press: end
    # It folds output after ten lines, which would hide an error. So those without words are left out.
    - paste: "'{{program}}' mcp auth {{server}} 2>&1 | grep --line-buffered '[a-z][a-z]'"
    - press: enter
    # The subcommand takes seconds to start.
    - wait: { shows: { regex: '/authorize\?|└ +Done' } }
  # It never asks.
  accept_sign_in:
    - wait: *idle
  run_prompt:
    - &name_prompt { paste: "/{{server}}:{{name}}" }
    - &prompt_suggested { wait: { shows: "/{{server}}:{{name}}:mcp" } }
    - &take_suggestion { press: tab }
    - &suggestion_taken { wait: { hides: "{{name}}:mcp" } }
    - press: enter
    # A first message leaves the start page, and what is typed meanwhile is lost.
    - &chat_opened { wait: { shows: ╹, hides: MCP /status } }
  run_prompt_with:
    - *name_prompt
    - *prompt_suggested
    - *take_suggestion
    - *suggestion_taken
    - paste: "{{text}}"
    - press: enter
    - *chat_opened
  read_resource:
    - type: "@{{name}}"
    # The list for a bare @, with the agents at its top, shows first.
    - wait: { shows: { regex: '┃ {{name}} +┃[\s\S]*┃ +@{{name}}' }, hides: { regex: '┃ @\w+ +┃' } }
    - *take_suggestion
    - wait: { hides: { regex: '┃ {{name}} +┃' } }
    - paste: what about this
    - press: enter
    - *chat_opened
  clear:
    - paste: /new
    - wait: { shows: New session }
    - press: enter
    - wait: { shows: Ask anything }
