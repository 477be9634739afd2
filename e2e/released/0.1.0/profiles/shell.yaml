description: A shell as the least possible client.
program: /bin/sh
version: "1"
env: { PS1: "ready> " }
ready:
  input:
    - wait: { shows: "ready>" }
