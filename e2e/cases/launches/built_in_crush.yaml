description: Crush runs its own tools without asking.
clients: [crush]
model:
  - call: { tool: bash, arguments: { command: touch shell.txt, description: Write a file } }
  - say: All done
steps:
  - prompt: write it down
  - expect_file: shell.txt
  - expect_text: All done
