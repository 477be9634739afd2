# yaml-language-server: $schema=../schemas/mcp-rig-profile.json
# How to configure, start and drive one client. Each GUESS needs checking against yours:
# `mcp-rig try --client THIS_FILE` shows what it does with them, even while `ready` is wrong.

# A name on PATH, or a path relative to this file.
program: my-agent
# The version that this profile was checked with. `mcp-rig doctor` compares it with the installed one.
# version: 1.0.0
# args: [--no-update-check]

# The client starts with an empty home and none of your variables. Point it at the rig's model,
# which speaks the APIs of OpenAI, Anthropic, Gemini and Ollama, and takes any key.
env:
  # GUESS
  OPENAI_BASE_URL: "{{model_url}}/v1"
  OPENAI_API_KEY: dummy

# GUESS: the client's settings. A map is written as TOML if the name ends in .toml, and else as JSON.
settings_file: "~/.my-agent/settings.json"
files:
  # Turn off here whatever opens a dialog at start: log-in, trust, updates.
  "~/.my-agent/settings.json": { model: fake-model }

servers:
  # GUESS: where the settings list MCP servers, and what one entry looks like.
  key: mcpServers
  stdio: { command: "{{command}}", args: "{{args}}" }
  # http: { url: "{{url}}" }

# What lets a server's tools run without a question.
# approval:
#   allow: { entry: { trust: true } }

ready:
  input:
    # GUESS: text that shows once the client takes keys.
    - wait: { shows: ">" }
# What holds between turns, and not during one.
# idle: { hides: Thinking }

# Some clients take an Enter that closely follows text for a part of a paste.
# keys: { echo: 5s, before_enter: 200ms }

actions:
  prompt:
    - paste: "{{text}}"
    - type: "\r"
  quit:
    # GUESS
    - type: "/quit\r"

# Requests beside the conversation, such as for a title, must not take a turn of the script.
# model:
#   side_requests:
#     - { name: title, when: { no_tools: true }, reply: Untitled }
