description: Copilot CLI runs its own tools without asking.
clients: [copilot]
model:
  - call: { tool: bash, arguments: { command: echo ran > shell.txt, description: Write a file } }
  - call: { tool: create, arguments: { path: "{{project}}/note.txt", file_text: written } }
  - say: All done
steps:
  - prompt: write it down
  - expect_model: { offers: { tool: bash } }
  - expect_file: { path: shell.txt, text: ran }
  - expect_model: { offers: { tool: create } }
  - expect_file: { path: note.txt, text: written }
  - expect_text: All done
