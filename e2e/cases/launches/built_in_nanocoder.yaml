description: Nanocoder runs its own tools without asking.
clients: [nanocoder]
model:
  - call: { tool: execute_bash, arguments: { command: echo ran > shell.txt } }
  - say: All done
steps:
  - prompt: write it down
  - expect_file: { path: shell.txt, text: ran }
  - expect_text: All done
