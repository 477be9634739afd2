version: 1.0.102
failures:
  discovery::more_tools_than_the_provider_takes: { step: request_accepted, reason: "It sends a custom model all 538 tools, although the provider takes 128." }
  lifecycle::initialize_hangs: { step: takes_prompt, reason: "The server's timeout does not cover initialize, and the prompt stays queued behind it." }
  recovery::restart_after_crash: { step: model, reason: It drops the tools of a stdio server that has died and does not start it again. }
  results::every_block: { step: resource_link, reason: It leaves a resource link out of the result that the model gets. }
  revisions::unknown: { step: not_used, reason: It accepts the revision 1999-01-01 and goes on to list the server's tools. }
  shutdown::launcher: { step: no_survivors, reason: "It sends the server's child only SIGTERM, which this child ignores, and never kills it." }
  elicitation::undeclared_mode: { step: invalid_params, reason: "It answers an unknown mode with -32601, as if it had no elicitation." }
  sampling::rejection_code: { step: code, reason: "It answers a denied request with a result that says \"cancelled\", not with an error." }
  sampling::undeclared_tools: { step: refused, reason: "It treats the request like one without tools: it asks the user, and once approved returns a result." }
