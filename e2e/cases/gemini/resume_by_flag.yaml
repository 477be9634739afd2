extends: _base.yaml
description: "`--resume` brings back both sides of the last conversation."
launch: false
model:
  - say: The boat is called Tern
  - say: Still Tern
steps:
  - run: ["{{program}}", --prompt, name the boat]
  - expect_exit: 0
  - run: ["{{program}}", --resume, latest, --prompt, say it again]
  - expect_model: { user_text: say it again, request: { $contains: name the boat } }
  - expect_model: { user_text: say it again, request: { $contains: The boat is called Tern } }
  - expect_stdout: Still Tern
  - expect_exit: 0
