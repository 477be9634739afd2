description: Crush runs its own tools only once the user approves.
clients: [crush]
approval: ask
model:
  - call: &shell { tool: bash, arguments: { command: touch shell.txt, description: Write a file } }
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
  - expect_file: shell.txt
  - expect_text: Made shell.txt
