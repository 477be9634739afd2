description: The client's own tools run when the user approves, and do nothing when the user denies.
clients: [gemini, qwen]
approval: ask
model:
  - call: { tool: run_shell_command, arguments: { command: touch approved.txt } }
  - say: The first file is there
  - call: { tool: write_file, arguments: { file_path: "{{project}}/denied.txt", content: unwanted } }
steps:
  - prompt: make the first file
  - do: approve
  - expect_file: approved.txt
  - expect_text: The first file is there
  - prompt: make the second file
  - do: deny
  - expect_idle
  - expect_file: { path: denied.txt, absent: true }
