description: Claude Code
program: claude
version: 2.1.358
package:
  npm: "@anthropic-ai/claude-code"
  # Its install script would put this in place.
  executable: "@anthropic-ai/claude-code-{platform}/claude"
versions:
  "<2.1.113":
    package: { npm: "@anthropic-ai/claude-code", node: 18 }
features:
  [oauth, oauth_refresh, stateless, elicitation, url_elicitation, roots, root_changes, resources, prompts, completion, list_changed, reconnect, images]
cannot:
  begin_argument: it asks for suggestions only for the variables of a resource template

env:
  ANTHROPIC_BASE_URL: "{{model_url}}"
  ANTHROPIC_AUTH_TOKEN: dummy
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1"
settings_file: ~/.claude/settings.json
files:
  ~/.claude.json:
    hasCompletedOnboarding: true
    projects:
      "{{project}}": { hasTrustDialogAccepted: true }
  ~/.claude/settings.json:
    # Auto mode needs Anthropic's own service to judge each call.
    permissions: { disableAutoMode: disable }
read_from_parents: [.claude, .mcp.json, CLAUDE.md, CLAUDE.local.md]

servers:
  file: ~/.claude.json
  key: mcpServers
  stdio: { command: "{{command}}", args: "{{args}}" }
  http: { type: http, url: "{{url}}" }
  sse: { type: sse, url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  oauth_client: { entry: { oauth: { clientId: "{{client_id}}" } } }
  timeout:
    # The entry limits calls. The variable limits connecting, for all servers.
    entry: { timeout: "{{timeout_ms}}" }
    env: { MCP_TIMEOUT: "{{timeout_ms}}" }
  project:
    file: .mcp.json
    trust:
      files:
        ~/.claude/settings.json: { enabledMcpjsonServers: ["{{server}}"] }
approval:
  allow:
    files:
      ~/.claude/settings.json: { permissions: { allow: ["mcp__{{server}}"] } }
  allow_built_in:
    files:
      ~/.claude/settings.json: { permissions: { allow: ["{{tool}}"] } }
  ask_built_in:
    files:
      ~/.claude/settings.json: { permissions: { ask: ["{{tool}}"] } }
trust_ca:
  env: { NODE_EXTRA_CA_CERTS: "{{ca_file}}" }

model:
  tool_name: "mcp__{server}__{tool}"
  side_requests:
    - name: title
      when: { has: /output_config/format/schema/properties/title }
      reply: { title: Untitled }
  tool_search:
    tool: ToolSearch
    arguments: { query: "select:{name}" }
    at_once: 50
    listed_after: "following (deferred )?tools are (now )?available( via| again)"
    withdrawn_after: "following (deferred )?tools are no longer available"
  injected_texts: ['^Tool loaded\.$', '^\[Request interrupted by user']

headless:
  args: [--print, "{{args}}", --, "{{text}}"]
  resume: [--print, --continue, "{{args}}", --, "{{text}}"]
  # By itself it soon goes on without a server that is still starting, which a busy machine brings about.
  env: { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "10000" }
resume: { args: [--continue] }
logs: [~/.cache/claude-cli-nodejs/*/*/*]

wait: 40s
keys: { after_escape: 100ms }
ready:
  input:
    - wait: { shows: "? for shortcuts" }
  # The tools join the session some time after tools/list is answered. Only /mcp shows when.
  listed:
    - paste: /mcp
    - press: enter
    - wait: { shows: { regex: '^[ ❯]+[✔✘⚠] {{server}}( |$)' } }
    - &leave_panel
      repeat: { press: esc, until: { shows: { regex: '^─+\n❯' } }, every: 3s }
idle: { shows: { regex: '\? for shortcuts|esc to (close|go back)' } }
command_names: { 'mcp__(.+?)__(.+)': '$1:$2' }
actions:
  # Esc goes back one level of /mcp. Two in a row at the prompt would open another menu.
  prompt:
    - &leave_tools
      repeat: { press: esc, until: { hides: { regex: '^ +Tools for ' } }, every: 3s }
    - &leave_server
      repeat: { press: esc, until: { hides: esc to go back }, every: 3s }
    - *leave_panel
    - paste: "{{text}}"
    - press: enter
  slash_command:
    - *leave_tools
    - *leave_server
    - *leave_panel
    - paste: "{{command}}"
    # An alias stands in brackets after the name.
    - wait: { shows: { regex: '^ +❯ /({{name}}( |$)|\S+ \({{name}}\))' } }
    - paste: "{{args}}"
    - press: enter
    - wait: { hides: { regex: '^─+\n❯.{{command}}' } }
  list_tools:
    - *leave_tools
    - *leave_server
    - *leave_panel
    - paste: /mcp
    - press: enter
    - &see_connected
      wait: { shows: { regex: '^[ ❯]+✔ {{server}}( |$)' } }
    - &select_server
      repeat: { press: down, until: { shows: { regex: '❯ \S {{server}}( |$)' } }, every: 3s }
    - press: enter
    - wait: { shows: ❯ View tools }
    - press: enter
    - wait: { shows: "Tools for {{server}}" }
  # A dialog ignores answers for its first 200 ms. Moving its cursor shows that this time has begun,
  # and tells it from the next dialog, which may replace it at once.
  approve:
    - &see_dialog
      wait: { shows: { regex: 'Do you want to (proceed|(create|overwrite|make this edit to) .*)\?' } }
    - &mark_dialog
      repeat: { press: end, until: { shows: { regex: '❯ \d\. No' } }, every: 1s }
    - &dialog_guard { pause: 400ms }
    - press: "1"
    - &dialog_closed
      wait: { hides: { regex: '❯ \d\. No' } }
  deny:
    - *see_dialog
    - *mark_dialog
    - *dialog_guard
    - press: esc
    - *dialog_closed
  cancel:
    - wait: { shows: esc to interrupt }
    - press: esc
    - wait: { title: ✳, hides: esc to interrupt }
    # If the model has not begun to answer, the prompt returns to the input box.
    - repeat: { press: ctrl+u, until: { shows: "? for shortcuts" }, every: 1s }
  accept_form:
    - &see_form
      wait: { shows: { regex: '❯ name\*' } }
    - *dialog_guard
    - type: "{{text}}"
    - wait: { shows: { regex: '❯ name\*: +{{text}}' } }
    - press: down
    - &on_accept
      wait: { shows: ❯ Accept }
    - press: enter
    - &form_closed
      wait: { hides: requests your input }
  decline_form:
    - *see_form
    - *dialog_guard
    - press: down
    - *on_accept
    - press: down
    - wait: { shows: ❯ Decline }
    - press: enter
    - *form_closed
  cancel_form:
    - *see_form
    - *dialog_guard
    - press: esc
    - *form_closed
  correct_form:
    - *see_form
    - *dialog_guard
    - type: "{{text}}x"
    - wait: { shows: { regex: '❯ name\*: +{{text}}x' } }
    - press: backspace
    - press: down
    - *on_accept
    - press: enter
    - *form_closed
  try_form:
    - *see_form
    - *dialog_guard
    - type: "{{text}}"
    - wait: { shows: { regex: '❯ name\*: +{{text}}' } }
    - press: down
    - *on_accept
    - press: enter
    # A refusal takes the cursor back to the field.
    - wait: { hides: ❯ Accept }
    - repeat: { press: esc, until: { hides: requests your input }, every: 3s }
  accept_defaults:
    - wait: { shows: requests your input }
    - *dialog_guard
    - repeat: { press: down, until: { shows: ❯ Accept }, every: 1s }
    - press: enter
    - *form_closed
  accept_url:
    - &see_address
      wait: { shows: wants to open a URL }
    - *dialog_guard
    - press: enter
  decline_url:
    - *see_address
    - *dialog_guard
    - press: right
    - wait: { shows: ❯ Decline }
    - press: enter
  run_prompt:
    - &name_prompt { paste: "/mcp__{{server}}__{{name}}" }
    - &prompt_suggested
      wait: { shows: "{{server}}:{{name}} (MCP)" }
    - press: enter
  run_prompt_with:
    - *name_prompt
    - *prompt_suggested
    - paste: " {{text}}"
    - wait: { shows: "{{name}} {{text}}" }
    - press: enter
  read_resource:
    - &name_server { type: "@{{server}}:" }
    - &resources_suggested
      wait: { shows: "◇ {{server}}:" }
    - type: "{{uri}} what about this"
    - wait: { shows: "{{uri}} what about this", hides: ◇ }
    - press: enter
  begin_uri:
    - *name_server
    - *resources_suggested
    - type: "{{uri}}{{text}}"
  add_root:
    - paste: /add-dir {{text}}
    - press: enter
    - wait: { shows: Adding a new directory }
    - *dialog_guard
    - repeat: { press: down, until: { shows: "❯ Yes, add it" }, every: 3s }
    - press: enter
    - wait: { shows: "❯ 1. Yes, for this session" }
    - *dialog_guard
    - press: enter
    - wait: { shows: as a working directory }
  clear:
    - paste: /clear
    - press: enter
    - wait: { hides: { regex: '^● ' } }
  see_connected:
    - *leave_tools
    - *leave_server
    - *leave_panel
    - paste: /mcp
    - press: enter
    - *see_connected
    - *leave_panel
  see_failed:
    - *leave_tools
    - *leave_server
    - *leave_panel
    - paste: /mcp
    - press: enter
    - wait: { shows: { regex: '^[ ❯]+[✘⚠] {{server}}( |$)' } }
    - *leave_panel
  reconnect:
    - *leave_tools
    - *leave_server
    - *leave_panel
    - paste: /mcp reconnect {{server}}
    - press: enter
    - wait: { shows: { regex: "(Reconnected|Couldn't reconnect) to {{server}}", new: true } }
  authorize:
    - paste: /mcp
    - press: enter
    - wait: { shows: { regex: '⚠ {{server}} +needs sign-in' } }
    - *select_server
    - press: enter
    - wait: { shows: ❯ Authenticate }
    - press: enter
    - wait: { shows: "Signed in and connected to {{server}}" }
  start_sign_in:
    - paste: /mcp
    - press: enter
    # It marks a server as failed if it has rejected the metadata already.
    - wait: { shows: { regex: '[⚠✘] {{server}}( |$)' } }
    - *select_server
    - press: enter
    - wait: { shows: { regex: '❯ (Authenticate|Re-?authenticate|Reconnect)' } }
    - press: enter
  accept_sign_in:
    - wait: { shows: Re-authenticate now? }
    - repeat: { press: down, until: { shows: ❯ 2. Re-authenticate }, every: 3s }
    - *dialog_guard
    - press: enter
    - wait: { hides: Re-authenticate now? }
  interrupt:
    - repeat: { press: ctrl+c, until: { title: ✳, hides: { regex: 'esc to \w' } }, every: 3s }
    # Together, because the second must come within 800 ms.
    - press: ctrl+c
    - press: ctrl+c
  quit:
    - *leave_tools
    - *leave_server
    - *leave_panel
    - paste: /exit
    - press: enter
