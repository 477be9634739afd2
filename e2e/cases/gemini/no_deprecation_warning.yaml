extends: _base.yaml
description: Node has no deprecation to report when the client prints its version or its help.
launch: false
each:
  flag: [--version, --help]
steps:
  - run: ["{{program}}", "{{each.flag}}"]
  - expect_exit: 0
  - expect_stdout: { regex: '^\d+\.\d+\.\d+|^Usage: ' }
  - expect_stderr: { text: DeprecationWarning, absent: true }
