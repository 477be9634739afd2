stdout-noise-fatal:
  effect: "A line that is not JSON ends the connection."
  caught: { stdio/stdout_noise: [model, result_arrives] }
stderr-unread:
  effect: "A server's stderr is never read, so the server can block."
  caught: { stdio/stderr_flood: [result_arrives] }
always-shown-connected:
  effect: "A disconnected server is shown as connected."
  caught: { status/lost_later: [shown_as_failed] }
never-reconnects:
  effect: "The first failure is final."
  caught: { recovery/restart_after_crash: [model] }
reconnects-without-backoff:
  effect: "It reconnects every 10 ms, without end."
  caught: { recovery/no_restart_loop: [no_loop] }
  by_rate: true
grandchildren-survive:
  effect: "Only the server's own process is signalled at shutdown."
  caught: { shutdown/launcher: [no_survivors] }
noise-joins-next-line:
  effect: "A line that is not JSON spoils the message after it."
  caught: { stdio/stdout_noise: [model] }
bytes-decoded-singly:
  effect: "Each byte from a server is decoded by itself."
  caught: { stdio/round_trip: [result_arrives] }
last-line-of-a-read:
  effect: "Of the messages that are read at once, only the last is kept."
  caught: { stdio/messages_in_one_write: [first_answered] }
long-reply-emptied:
  effect: "A reply over 8 MiB becomes an empty result."
  caught: { stdio/oversized_message: [read_or_refused] }
wide-characters-cut:
  effect: "A character of four bytes is replaced on its way to the server."
  caught: { stdio/arguments_in_one_line: [unchanged] }
stderr-read-once:
  effect: "Only the first piece of a server's stderr is read."
  caught: { stdio/stderr_flood: [result_arrives] }
stderr-fatal:
  effect: "Output on stderr ends the connection."
  caught: { stdio/stderr_is_no_failure: [model, result_arrives] }
setup-timeout-shared-out:
  effect: "The handshake gets a twentieth of its time."
  caught: { lifecycle/slow_start: [model] }
failed-server-shifts-tools:
  effect: "After a server without tools, each list of tools is paired with the server before."
  caught:
    discovery/list_fails: [model, other_server_works]
    lifecycle/crash_at_start: [model, other_works]
    lifecycle/initialize_fails: [model, other_works]
    lifecycle/several_crash_at_once: [model, other_works]
    revisions/unknown: [model, other_works]
failure-becomes-empty-result:
  effect: "A call that fails gives the model an empty result."
  caught:
    calls/fails_once: [failure_reported]
    calls/malformed_reply: [failure_reported]
    http/drop_during_call: [failure_told]
    lifecycle/crash_during_call: [failure_told]
status-never-updated:
  effect: "A server's status stays as it was first shown."
  caught: { status/lost_later: [shown_as_failed] }
one-status-for-all:
  effect: "Once a server has failed, all are shown as disconnected."
  caught: { status/failed_at_start: [shown_as_connected] }
retry-pause-in-seconds:
  effect: "The milliseconds before a restart are taken for seconds."
  caught: { recovery/restart_after_crash: [model] }
terminated-at-once:
  effect: "SIGTERM follows the end of a server's input at once."
  caught: { shutdown/input_closed_first: [given_time] }
killed-at-once:
  effect: "SIGKILL follows SIGTERM at once."
  caught: { shutdown/terminated_before_killed: [terminated] }
shutdown-not-awaited:
  effect: "The client exits before it has ended its servers."
  caught: { shutdown/stubborn_server: [no_survivors], http/delete_at_end: [session_ended] }
shutdown-waits-before-telling:
  effect: "The client waits for its servers to end before it tells them to."
  caught: { shutdown/hang_up: [no_survivors] }
quit-exits-as-interrupted:
  effect: "Quitting ends with code 130."
  caught: { shutdown/quit: [exits] }
