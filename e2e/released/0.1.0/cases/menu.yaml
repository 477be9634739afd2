command: [bash, -c, 'echo "Menu of $PWD"; echo "session a$RANDOM"; echo "took 12 ms, key $SAMPLE_KEY"; echo Quit']
requires: [SAMPLE_KEY]
steps:
  - expect_text: Quit
  - expect_snapshot: { name: menu, masks: ['session a\d+'] }
