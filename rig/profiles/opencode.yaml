description: opencode
program: opencode
version: 1.19.5
features: [roots, resources, prompts, list_changed, images]

env:
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1"
  OPENCODE_DISABLE_FFF: "1"
  OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: "1"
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
    agent: { title: { disable: true } }
  ~/.local/state/opencode/kv.json: { animations_enabled: false }
read_from_parents: [opencode.json, opencode.jsonc, .opencode]

servers:
  key: mcp
  stdio: { type: local, command: ["{{command}}", "{{args}}"] }
  http: { type: remote, url: "{{url}}" }
  sse: { type: remote, url: "{{url}}" }
  headers: { entry: { headers: "{{headers}}" } }
  timeout: { entry: { timeout: "{{timeout_ms}}" } }
approval:
  ask:
    files:
      ~/.config/opencode/opencode.json: { permission: { "{{server}}_*": ask } }
trust_ca:
  env: { NODE_EXTRA_CA_CERTS: "{{ca_file}}" }

model:
  tool_name: "{server}_{tool}"
  side_requests:
    - { name: title, when: { system: You are a title generator }, reply: Untitled }
  injected_texts: ["^Attached .* from tool result", "^ERROR: Cannot read "]

wait: 40s
keys: { echo: 10s, after_escape: 100ms }
ready:
  input:
    - wait: { shows: { regex: 'Ask anything[\s\S]*Build .* fake-model' } }
idle: { shows: ctrl+p commands, hides: { regex: 'esc (again to )?interrupt' } }
actions:
  prompt:
    - paste: "{{text}}"
    - press: enter
  approve:
    - wait: { shows: Permission required }
    - press: enter
  deny:
    - wait: { shows: Permission required }
    - press: esc
  quit:
    - type: /quit
    - wait: { shows: Exit the app }
    - press: enter
