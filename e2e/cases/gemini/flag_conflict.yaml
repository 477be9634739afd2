extends: _base.yaml
description: An interactive prompt cannot go with piped input. The client says so, exits with 42 and asks no model.
launch: false
steps:
  - run:
      command: ["{{program}}", --prompt-interactive, read this]
      stdin: from a pipe
  - expect_exit: 42
  - expect_stderr: { regex: prompt-interactive.*piped }
  - expect_stderr: { regex: '^\s+at ', absent: true }
