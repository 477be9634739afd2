cancel-not-sent:
  effect: "The server is not told of a cancellation."
  caught: { interface/cancel_tells_server: [step 4] }
cancel-kills-server:
  effect: "A cancellation ends the connection and the server's process."
  caught: { interface/cancel_keeps_server: [step 6] }
ping-unhandled:
  effect: "`ping` is answered with \"method not found\"."
  caught: { requests/ping: [step 2] }
older-version-refused:
  effect: "Revisions before 2025-06-18 are refused."
  caught: { revisions/older: [model] }
unknown-version-accepted:
  effect: "An unknown revision is accepted."
  caught: { revisions/unknown: [step 4] }
stray-reply-fatal:
  effect: "A reply with an unknown id ends the connection."
  caught: { lifecycle/wrong_id_before_reply: [model, step 2] }
