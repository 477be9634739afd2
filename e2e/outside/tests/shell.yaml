description: A shell as the least possible client.
program: /bin/sh
env: { PS1: "ready> " }
ready:
  input:
    - wait: { shows: "ready>" }
