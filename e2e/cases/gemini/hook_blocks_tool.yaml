extends: _headless.yaml
description: A hook sees a call before it runs, and by exiting with 2 stops it and tells the model why.
files:
  ~/bin/guard: |
    #!/bin/sh
    cat > ~/seen.json
    echo the logbook is sealed >&2
    exit 2
settings:
  hooks:
    BeforeTool:
      - matcher: write_file
        hooks: [{ type: command, command: guard }]
model:
  - call: { tool: write_file, arguments: { file_path: logbook.txt, content: calm seas } }
  - say: I left it alone
steps:
  - prompt: write up the day
  - expect_file: { path: ~/seen.json, json: { tool_name: write_file, tool_input: { content: calm seas } } }
  - expect_model: { tool_result: the logbook is sealed }
  - expect_file: { path: logbook.txt, absent: true }
