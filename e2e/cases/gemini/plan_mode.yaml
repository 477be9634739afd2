extends: _headless.yaml
description: Plan mode can read the project, offers no shell, and refuses a write.
approval: ask
args: [--approval-mode, plan]
files: { route.txt: north by the cape }
model:
  - call: { tool: read_file, arguments: { file_path: route.txt } }
  - call: { tool: write_file, arguments: { file_path: route.txt, content: south }, force: true }
  - say: Here is the plan
steps:
  - prompt: plan the passage
  - expect_model: { tool_result: north by the cape }
  - expect_model: { omits: { tool: run_shell_command } }
  - expect_exit: 0
  - expect_file: { path: route.txt, text: north by the cape }
