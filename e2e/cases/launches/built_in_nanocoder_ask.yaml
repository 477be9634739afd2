description: Nanocoder runs its own tools only once the user approves.
clients: [nanocoder]
approval: ask
model:
  - call: &shell { tool: execute_bash, arguments: { command: echo ran > shell.txt } }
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
