description: Continue runs its own tools only once the user approves.
clients: [continue]
approval: ask
model:
  - call: { tool: Bash, arguments: { command: echo ran > shell.txt } }
  - { say: Then I will not, optional: true }
  - call: { tool: Bash, arguments: { command: echo ran > shell.txt } }
  - say: Made shell.txt
  - call: { tool: Write, arguments: { filepath: note.txt, content: written } }
  - { say: Then I will not, optional: true }
  - call: { tool: Write, arguments: { filepath: note.txt, content: written } }
  - say: Made note.txt
steps:
  - prompt: make shell.txt
  - do: deny
  - expect_idle
  - expect_file: { path: shell.txt, absent: true }
  - prompt: try shell.txt again
  - do: approve
  - expect_file: { path: shell.txt, text: ran }
  - expect_text: Made shell.txt
  - prompt: make note.txt
  - do: deny
  - expect_idle
  - expect_file: { path: note.txt, absent: true }
  - prompt: try note.txt again
  - do: approve
  - expect_file: { path: note.txt, text: written }
  - expect_text: Made note.txt
