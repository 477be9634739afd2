extends: _base.yaml
description: A shell command waits for approval, runs with the user's variables, and its output goes to the model.
approval: ask
env: { HARBOUR: Falmouth }
model:
  - call: { tool: run_shell_command, arguments: { command: printenv HARBOUR } }
  - say: We are moored
steps:
  - prompt: where are we
  - expect_title: Action Required
  - expect_screen: printenv HARBOUR
  - do: approve
  - expect_model: { tool_result: Falmouth }
  - expect_text: We are moored
