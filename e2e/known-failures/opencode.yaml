version: 1.19.5
failures:
  discovery::more_tools_than_the_provider_takes: { step: 2, reason: "It sends all 531 tools, and the provider takes 128." }
  shutdown::launcher: { step: 3, reason: "It sends SIGTERM to the server's own child, but no SIGKILL when that is ignored." }
  status::lost_later: { step: 4, reason: Its status view still shows Connected after the server's process has ended. }
