description: opencode runs its own tools without asking.
clients: [opencode]
model:
  - call: { tool: bash, arguments: { command: echo ran > shell.txt, description: Write a file } }
  - call: { tool: write, arguments: { filePath: note.txt, content: written } }
  - say: All done
steps:
  - prompt: write it down
  - expect_model: { offers: { tool: bash } }
  - expect_file: { path: shell.txt, text: ran }
  - expect_model: { offers: { tool: write } }
  - expect_file: { path: note.txt, text: written }
  - expect_text: All done
