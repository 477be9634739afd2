extends: _base.yaml
description: Local telemetry records the prompt as an event and the session as a metric, and can leave the prompt's text out.
launch: false
settings:
  telemetry: { enabled: true, target: local, outfile: "{{home}}/telemetry.log", logPrompts: false }
model:
  - say: Logged
steps:
  # The prompt is piped, because telemetry records the command line whatever `logPrompts` says.
  - run: { command: ["{{program}}"], stdin: the cargo is saffron }
  - expect_exit: 0
  - expect_file: { path: ~/telemetry.log, text: gemini_cli.session.count }
  - expect_file: { path: ~/telemetry.log, text: gemini_cli.user_prompt, without: saffron }
