description: Qwen Code
program: qwen
version: 0.15.10
features: [oauth, roots, prompts, reconnect, images]

env:
  OPENAI_API_KEY: dummy
  OPENAI_BASE_URL: "{{model_url}}/v1"
  OPENAI_MODEL: fake-model
  QWEN_CODE_NO_RELAUNCH: "true"
  QWEN_CODE_SYSTEM_SETTINGS_PATH: "{{home}}/no-system-settings.json"
  QWEN_CODE_SYSTEM_DEFAULTS_PATH: "{{home}}/no-system-defaults.json"
settings_file: ~/.qwen/settings.json
files:
  ~/.qwen/settings.json:
    security: { auth: { selectedType: openai } }
    general: { enableAutoUpdate: false }
    privacy: { usageStatisticsEnabled: false }
    memory: { enableManagedAutoMemory: false }
    # The feedback survey opens at random and takes keys.
    ui: { enableUserFeedback: false, hideBanner: true, hideTips: true, accessibility: { enableLoadingPhrases: false } }
read_from_parents: [.qwen, QWEN.md]

servers:
  key: mcpServers
  stdio: { command: "{{command}}", args: "{{args}}" }
  http: { httpUrl: "{{url}}" }
  sse: { url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  timeout: { entry: { timeout: "{{timeout_ms}}" } }
approval:
  allow: { entry: { trust: true } }
trust_ca:
  env: { NODE_EXTRA_CA_CERTS: "{{ca_file}}" }

model:
  tool_name: "mcp__{server}__{tool}"
  side_requests:
    - { name: memory, when: { system: managed memory extraction subagent } }
  tool_search:
    tool: tool_search
    arguments: { query: "select:{name}" }
    listed_after: "## Deferred Tools"

wait: 40s
keys: { echo: 10s, before_enter: 50ms, after_escape: 100ms }
ready:
  input:
    - wait: { shows: Type your message }
  settled:
    - wait: { shows: "? for shortcuts", hides: { regex: 'Initializing\.\.\.|Connecting to MCP servers' } }
idle: { shows: Type your message, hides: esc to cancel }
actions:
  prompt:
    - paste: "{{text}}"
    - press: enter
  list_tools:
    - type: "/mcp\r"
    - wait: { shows: Manage MCP servers }
    - press: enter
    - wait: { shows: View tools }
    - press: enter
    - wait: { shows: "Tools for {{server}}" }
  approve:
    - wait: { shows: Allow execution of MCP tool }
    - press: enter
  deny:
    - wait: { shows: Allow execution of MCP tool }
    - press: esc
  quit:
    - type: "/quit\r"
