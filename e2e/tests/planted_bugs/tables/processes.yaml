stdout-noise-fatal:
  effect: "A line that is not JSON ends the connection."
  caught: { stdio/stdout_noise: [model, step 2] }
stderr-unread:
  effect: "A server's stderr is never read, so the server can block."
  caught: { stdio/stderr_flood: [step 3] }
always-shown-connected:
  effect: "A disconnected server is shown as connected."
  caught: { status/lost_later: [step 4] }
never-reconnects:
  effect: "The first failure is final."
  caught: { recovery/restart_after_crash: [model] }
reconnects-without-backoff:
  effect: "It reconnects every 10 ms, without end."
  caught: { recovery/no_restart_loop: [step 3] }
  by_rate: true
grandchildren-survive:
  effect: "Only the server's own process is signalled at shutdown."
  caught: { shutdown/launcher: [step 3] }
