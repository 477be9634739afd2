description: Factory Droid runs its own tools without asking.
clients: [droid]
model:
  - call: { tool: Execute, arguments: { command: echo ran > shell.txt, riskLevel: medium, riskLevelReason: It writes a file. } }
  - say: All done
steps:
  - prompt: write it down
  - expect_file: { path: shell.txt, text: ran }
  - expect_text: All done
