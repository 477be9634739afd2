description: Codex runs its own tools without asking.
clients: [codex]
model:
  - call: { tool: exec_command, arguments: { cmd: echo ran > shell.txt } }
  - say: All done
steps:
  - prompt: write it down
  - expect_model: { offers: { tool: exec_command } }
  - expect_file: { path: shell.txt, text: ran }
  - expect_text: All done
