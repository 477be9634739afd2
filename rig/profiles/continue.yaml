description: Continue CLI
program: cn
version: 1.5.47
package: { npm: "@continuedev/cli", node: 20 }
cannot:
  cancellation: it tells no server when the user cancels a call
  pagination: it reads only the first page of `tools/list`
  timeout: it accepts `connectionTimeout`, but never reads it
  prompts: it lists a server's prompts, but has no way to run one

args: [--config, "{{home}}/.continue/config.yaml"]
env:
  CONTINUE_METRICS_ENABLED: "0"
settings_file: ~/.continue/config.yaml
files:
  ~/.continue/config.yaml:
    name: rig
    version: 1.0.0
    schema: v1
    models:
      - { name: fake-model, provider: openai, model: fake-model, apiBase: "{{model_url}}/v1", apiKey: dummy }
    mcpServers: []
  ~/.continue/index/globalContext.json: { autoUpdateCli: false }

servers:
  key: mcpServers
  stdio: { name: "{{server}}", command: "{{command}}", args: "{{args}}" }
  http: { name: "{{server}}", type: streamable-http, url: "{{url}}" }
  sse: { name: "{{server}}", type: sse, url: "{{url}}" }
  headers: { entry: { requestOptions: { headers: "{{headers}}" } } }
approval:
  allow: { args: [--allow, "*"] }
  allow_built_in: { args: [--allow, "{{tool}}"] }
  ask_built_in: { args: [--ask, "{{tool}}"] }
trust_ca:
  env: { NODE_EXTRA_CA_CERTS: "{{ca_file}}" }

model:
  tool_name: "{tool}"
  side_requests:
    - { name: title, when: { no_tools: true, last_user_text: reply with a title for the chat }, reply: Untitled }
    - { name: compaction, when: { last_user_text: Please provide a concise summary of our conversation }, reply: A summary }
  # It prompts itself after a compaction.
  injected_texts: ["^continue$"]

headless:
  args: [--print, "{{args}}", --, "{{text}}"]
  resume: [--print, --resume, "{{args}}", --, "{{text}}"]
  approval:
    # Without a terminal, it would run a server's tools unasked.
    ask: { args: [--ask, "*"] }
resume: { args: [--resume] }
logs: [~/.continue/logs/*.log]

wait: 30s
keys: { echo: 5s, before_enter: 100ms, after_escape: 100ms, redraw: 200ms }
ready:
  input:
    - wait: { shows: Ask anything }
    - wait: { shows: "Model: fake-model" }
    # Every view is drawn before it takes keys. A letter that shows, and is erased again, proves that the box does.
    - &type_letter
      repeat: { press: x, until: { shows: │ ● x }, every: 2s }
    - &erase_letter
      repeat: { press: backspace, until: { shows: Ask anything }, every: 2s }
  tool_pages: first
idle: { hides: esc to interrupt }

actions:
  prompt:
    - &close_menu
      repeat: { press: esc, until: { hides: Esc to go back }, every: 2s }
    - paste: "{{text}}"
    - type: "\r"
  slash_command:
    - *close_menu
    - paste: "{{command}}"
    - wait: { shows: { regex: '╯\s+/{{name}}( |$)' } }
    - paste: "{{args}}"
    - type: "\r"
  # Early keys go to the input box, where Tab and Down do nothing. Esc would interrupt the turn and leave the dialog open.
  approve:
    - &asked
      wait: { shows: Would you like to continue? }
    - repeat: { press: tab, until: { hides: Would you like to continue? }, every: 1s }
  deny:
    - *asked
    - repeat: { press: down, until: { hides: "> Continue (tab)" }, every: 1s }
    # Not Enter, which can act on the selection before the one that is drawn.
    - press: n
    - wait: { shows: Ask anything }
    - *type_letter
    - *erase_letter
  cancel:
    - press: esc
    - wait: { shows: Interrupted by user }
  quit:
    - *close_menu
    # Commands are pasted. After typed keys, Enter can run the first suggestion for "/", which is /clear.
    - paste: /exit
    - type: "\r"
  # It takes two presses within a second.
  interrupt:
    - press: ctrl+c
    - wait: { shows: ctrl+c to exit }
    - press: ctrl+c

  # Only a server's own page in /mcp has its tools and its error. It stays open for the case to read.
  list_tools:
    - *close_menu
    - *type_letter
    - *erase_letter
    - paste: /mcp
    - type: "\r"
    - &menu_shown
      wait: { shows: Restart all servers }
    # Up wraps to Back, which shows that the menu takes keys.
    - &menu_listens
      repeat: { press: up, until: { shows: ➤ Back }, every: 2s }
    - &select_server
      repeat: { press: down, until: { shows: { regex: '➤ \S+ +{{server}} ' } }, every: 2s }
    # Nothing on the screen shows when Enter starts to act on the new selection.
    - &settle
      pause: 1s
    - press: enter
    - wait: { shows: "Tools:" }
  see_connected:
    - *close_menu
    - *type_letter
    - *erase_letter
    - paste: /mcp
    - type: "\r"
    - *menu_shown
    - *menu_listens
    - *select_server
    - *settle
    - press: enter
    - wait: { shows: "Status: connected" }
  see_failed:
    - *close_menu
    - *type_letter
    - *erase_letter
    - paste: /mcp
    - type: "\r"
    - *menu_shown
    - *menu_listens
    - *select_server
    - *settle
    - press: enter
    - wait: { shows: { regex: "Status: (error|idle)" } }
  reconnect:
    - *close_menu
    - *type_letter
    - *erase_letter
    - paste: /mcp
    - type: "\r"
    - *menu_shown
    - *menu_listens
    - *select_server
    - *settle
    - press: enter
    - wait: { shows: { regex: '➤ \S+ +Restart server' } }
    - *settle
    - press: enter
    - wait: { shows: 'Server "{{server}}" restarted' }
    - *close_menu
    - *type_letter
    - *erase_letter
  clear:
    - *close_menu
    - paste: /clear
    - type: "\r"
    - wait: { shows: Chat history cleared }
