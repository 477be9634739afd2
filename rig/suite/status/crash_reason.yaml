description: >-
  The user is shown what a server wrote to its standard error before it died. Some clients keep that in a log
  file.
kind: disputed
level: may
spec: 2025-11-25 basic/transports#stdio
servers:
  broken:
    faults:
      - { at: start, stderr: NO-LICENCE-KEY, crash: 1 }
steps:
  - do: see_failed
    label: shown_as_failed
  - expect_text: { text: NO-LICENCE-KEY, wait: 3s }
    label: reason_shown
