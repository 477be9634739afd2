expired-session-reused:
  effect: "A 404 for the session does not start a new one."
  caught: { http/expired_session: [step 3] }
stream-reopened-at-once:
  effect: "An event stream that ends is reopened every 10 ms."
  caught: { http/short_get_stream: [step 4] }
  by_rate: true
crlf-events-never-end:
  effect: "On `sse`, and from the model, events with CRLF line ends are never seen."
  caught: { http/legacy_sse: [model] }
