description: Codex runs a command outside its sandbox only once the user approves.
clients: [codex]
approval: ask
model:
  - call: { tool: exec_command, arguments: { cmd: echo ran > shell.txt, sandbox_permissions: require_escalated, justification: To write } }
  - { say: Then I will not, optional: true }
  - call: { tool: exec_command, arguments: { cmd: echo ran > shell.txt, sandbox_permissions: require_escalated, justification: To write } }
  - say: Made shell.txt
steps:
  - prompt: make shell.txt
  - do: deny
  - expect_idle
  - expect_file: { path: shell.txt, absent: true }
  - prompt: try shell.txt again
  - do: approve
  - expect_file: { path: shell.txt, text: ran }
  - expect_text: Made shell.txt
