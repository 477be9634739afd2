version: "1"
failures:
  "shell::exits": { step: 2, reason: "TO CHECK: the program ended with exit code 7 while waiting for the text \"never\"" }
  "shell::killed": { step: 2, reason: "TO CHECK: the program ended with signal SIGSEGV while waiting for the text \"never\"" }
  "shell::late": { step: 2, reason: "TO CHECK: timed out after 50ms while waiting for the text \"never\"" }
  "shell::wrong_code": { step: 2, reason: "TO CHECK: the program ended with exit code 7 while waiting for exit code 0" }
