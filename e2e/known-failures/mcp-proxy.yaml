version: 0.13.0
failures:
  gateway::cancellation: { step: server_told, reason: It does not pass notifications/cancelled on to the server. }
  gateway::crash_at_start: { step: launch, crash: 1, reason: "It exits if one server dies before its handshake, so the others are not served." }
  gateway::restart_after_crash: { step: works_again, reason: It does not restart a server that has died; each call gives an error with no text. }
  gateway::unknown_method: { step: error_code, reason: "It answers an unknown method with -32602 (invalid parameters), not -32601." }
