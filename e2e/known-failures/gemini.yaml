version: 0.72.0
failures:
  clients::pagination: { step: 3, reason: It reads only the first page of tools/list. }
  clients::stdout_noise: { step: 2, reason: It drops a server that writes a log line to its standard output. }
