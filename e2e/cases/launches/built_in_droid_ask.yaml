description: Factory Droid runs its own tools only once the user approves.
clients: [droid]
approval: ask
model:
  - call: &shell { tool: Execute, arguments: { command: echo ran > shell.txt, riskLevel: medium, riskLevelReason: It writes a file. } }
  - { say: Then I will not, optional: true }
  - call: *shell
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
