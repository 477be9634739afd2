cancel-not-sent:
  effect: "The server is not told of a cancellation."
  caught: { interface/cancel_tells_server: [server_told] }
cancel-kills-server:
  effect: "A cancellation ends the connection and the server's process."
  caught: { interface/cancel_keeps_server: [not_restarted] }
ping-unhandled:
  effect: "`ping` is answered with \"method not found\"."
  caught: { requests/ping: [when_idle] }
older-version-refused:
  effect: "Revisions before 2025-06-18 are refused."
  caught: { revisions/older: [model] }
unknown-version-accepted:
  effect: "An unknown revision is accepted."
  caught: { revisions/unknown: [not_used] }
stray-reply-fatal:
  effect: "A reply with an unknown id ends the connection."
  caught: { lifecycle/wrong_id_before_reply: [model, result_arrives] }
newest-version-refused:
  effect: "The test for a revision that is too new is off by one."
  caught: { revisions/2025_11_25: [model] }
replies-paired-by-order:
  effect: "A reply is taken for that of the oldest pending request, whatever its id."
  caught: { lifecycle/wrong_id_before_reply: [model] }
log-taken-for-reply:
  effect: "A log message is taken for the reply to the oldest pending request."
  caught: { lifecycle/notification_before_reply: [model] }
late-reply-serves-next-call:
  effect: "The reply to a cancelled call becomes the result of the next."
  caught: { interface/late_reply_ignored: [own_result], interface/cancel_keeps_server: [own_result] }
id-matched-before-method:
  effect: "A server's request with an id like the client's own is taken for a reply."
  caught: { requests/ping: [in_call] }
early-ping-dropped:
  effect: "A ping before the reply to `initialize` is dropped."
  caught: { requests/ping_during_handshake: [answered] }
numeric-string-id-converted:
  effect: "An id that is a string of digits comes back as a number."
  caught: { requests/ids_echoed: [digits] }
unknown-request-succeeds:
  effect: "An unknown request gets an empty result."
  caught: { requests/unknown_method: [refused] }
unknown-notification-answered:
  effect: "An unknown notification gets an error with the id 0."
  caught: { requests/unknown_notification: [no_response] }
cancellation-hits-own-request:
  effect: "A server's cancellation is looked up among the client's own requests."
  caught: { requests/stray_cancellation: [result_arrives] }
cancelled-id-misread:
  effect: "The id in a server's cancellation keeps its quotes, and so names no request."
  caught: { requests/cancelled_by_server: [form_dropped] }
tools-capability-assumed:
  effect: "Every server is taken to have tools."
  caught: { lifecycle/declared_capabilities: [only_prompts] }
batch-cut-to-first:
  effect: "Only the first message of a batch is read."
  caught: { revisions/batch: [second_answered] }
cancel-names-earlier-request:
  effect: "The id in a cancellation is one too low."
  caught: { interface/cancel_tells_server: [right_call], http/cancel_is_posted: [right_call] }
client-version-a-number:
  effect: "The client's version is sent as a number."
  caught: { lifecycle/handshake: [introduced] }
initialize-cancelled:
  effect: "`initialize` is followed by its cancellation."
  caught: { lifecycle/initialize_not_cancelled: [not_cancelled], lifecycle/initialize_hangs: [end] }
call-sent-twice:
  effect: "Each call is sent again under another id."
  caught: { interface/approve: [called_once], launches/headless: [called_once] }
list-before-initialize-reply:
  effect: "The tools are asked for together with `initialize`."
  caught: { lifecycle/waits_for_initialize: [waited] }
finished-call-cancelled-too:
  effect: "A cancellation also goes out for the request before."
  caught: { interface/cancel_spares_finished_call: [only_the_running_one] }
