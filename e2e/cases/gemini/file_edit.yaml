extends: _headless.yaml
description: An edit changes only the text that it names, and takes `$` in the new text literally.
files:
  fares.txt: |
    ferry: free
    bridge: closed
model:
  - call:
      tool: replace
      arguments: { file_path: fares.txt, instruction: Set the fare., old_string: free, new_string: $1 or $& }
  - say: The fare is set
steps:
  - prompt: charge for the ferry
  - expect_exit: 0
  - expect_file: { path: fares.txt, regex: '\Aferry: \$1 or \$&\nbridge: closed\n\z' }
