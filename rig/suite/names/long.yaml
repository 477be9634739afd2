description: >-
  A tool can be called, under a name that the provider accepts, although its own has 60 characters or its server's
  begins with a digit.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-names
protocol: strict
strict: true
servers:
  notes:
    tools:
      - name: read_the_note_that_was_most_recently_written_by_this_account
        description: Reads the note.
        result: the note says hi
  1st:
    tools: [{ name: greet, description: Says hello., result: hello from the first }]
model:
  - call: { server: notes, tool: read_the_note_that_was_most_recently_written_by_this_account }
  - call: { server: 1st, tool: greet }
  - say: All done
steps:
  - prompt: use both
  - expect_model: { user_text: use both, wait: 3s } # unless the provider refuses it
    label: request_accepted
  - expect_model: { tool_result: the note says hi, wait: 20s }
    label: long_name_called
  - expect_model: { tool_result: hello from the first, wait: 20s }
    label: digit_server_called
