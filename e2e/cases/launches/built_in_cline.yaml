description: Cline runs its own tools without asking.
clients: [cline]
model:
  - call: { tool: run_commands, arguments: { commands: [echo ran > shell.txt] } }
  - say: All done
steps:
  - prompt: write it down
  - expect_file: { path: shell.txt, text: ran }
  - expect_text: All done
