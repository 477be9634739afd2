extends: _headless.yaml
description: With nobody to ask, a policy in the home folder lets one command run, and no other.
approval: ask
files:
  ~/.gemini/policies/touch.toml: |
    [[rule]]
    toolName = "run_shell_command"
    commandPrefix = "touch"
    decision = "allow"
    priority = 500
model:
  - call: { tool: run_shell_command, arguments: { command: touch buoy } }
  - call: { tool: run_shell_command, arguments: { command: mkdir pier } }
  - say: Only the buoy is out
steps:
  - prompt: mark the channel
  - expect_exit: 0
  - expect_file: buoy
  - expect_file: { path: pier, absent: true }
  - expect_model: { tool_result: denied by policy }
