description: Claude Code runs its own tools without asking.
clients: [claude]
model:
  - call: { tool: Bash, arguments: { command: echo ran > shell.txt } }
  - call: { tool: Write, arguments: { file_path: "{{project}}/note.txt", content: written } }
  - say: All done
steps:
  - prompt: write it down
  - expect_model: { offers: { tool: Bash } }
  - expect_file: { path: shell.txt, text: ran }
  - expect_model: { offers: { tool: Write } }
  - expect_file: { path: note.txt, text: written }
  - expect_text: All done
