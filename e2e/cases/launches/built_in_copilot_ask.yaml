description: Copilot CLI runs its own tools only once the user approves.
clients: [copilot]
approval: ask
model:
  - call: { tool: bash, arguments: { command: echo ran > shell.txt, description: Write a file } }
  - { say: Then I will not, optional: true }
  - call: { tool: bash, arguments: { command: echo ran > shell.txt, description: Write a file } }
  - say: Made shell.txt
  - call: { tool: create, arguments: { path: "{{project}}/note.txt", file_text: written } }
  - { say: Then I will not, optional: true }
  - call: { tool: create, arguments: { path: "{{project}}/note.txt", file_text: written } }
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
