version: 1.0.102
failures:
  discovery::more_tools_than_the_provider_takes: { step: request_accepted, reason: "It sends a custom model all 538 tools, although the provider takes 128." }
  recovery::restart_after_crash: { step: model, reason: It drops the tools of a stdio server that has died and does not start it again. }
  results::every_block: { step: resource_link, reason: It leaves a resource link out of the result that the model gets. }
  revisions::unknown: { step: not_used, reason: It accepts the revision 1999-01-01 and goes on to list the server's tools. }
  shutdown::launcher: { step: no_survivors, reason: "It sends the server's child only SIGTERM, which this child ignores, and never kills it." }
  elicitation::undeclared_mode: { step: invalid_params, reason: "It answers an unknown mode with -32601, as if it had no elicitation." }
  sampling::rejection_code: { step: code, reason: "It answers a denied request with a result that says \"cancelled\", not with an error." }
  sampling::undeclared_tools: { step: refused, reason: "It treats the request like one without tools: it asks the user, and sends no error." }
  stateless::fallback_after_exit: { step: fell_back, reason: "It sends server/discover again to the server's next process, which exits too, and never tries initialize." }
  stateless::header_mismatch: { step: repeated, reason: "It hands the error -32020 to the model, without listing the tools and repeating the call." }
  stateless::invalid_header_names: { step: blank, reason: It offers the model tools whose x-mcp-header is no valid name. }
  stateless::invalid_header_places: { step: in_items, reason: It offers the model tools with an x-mcp-header where none may be. }
  stateless::invalid_header_types: { step: on_object, reason: It offers the model tools with an x-mcp-header on a type that may have none. }
  stateless::modern_400: { step: no_fallback, reason: It falls back to initialize after a 400 with the error -32022. }
  stateless::no_common_version: { step: no_fallback, reason: It falls back to initialize after the error -32022. }
  stateless::no_responses: { step: not_answered, reason: "It answers a ping from a stateless server, to which it may write no response." }
  stateless::param_nested: { step: mirrored, reason: It sends no header for a marked property inside an object. }
  stateless::ttl_expired: { step: listed_again, reason: "It keeps a list of tools whose ttlMs has run out, through two turns and a call." }
  stateless::process_outlives_chat: { step: not_restarted, reason: "For the chat after /clear it starts a new process of the server, and ends the old one." }
  results::output_schema: { step: invalid_noticed, reason: "It gives the model a structured result that breaks the `outputSchema`, with no warning." }
  results::text_blocks: { step: blocks_kept, reason: "It joins text blocks with nothing between them, so their words run together." }
  auth::application_type: { step: native, reason: "It registers without `application_type`." }
  auth::iss_missing: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_trailing_slash: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_unannounced: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_wrong: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_wrong_on_error: { step: not_shown, reason: "It shows the error, although its `iss` is wrong." }
  auth::issuer_change: { step: registered_anew, reason: "It goes to the new issuer with the client id of the old one." }
  "auth::pkce_unsupported[discovery=oauth]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  "auth::pkce_unsupported[discovery=openid]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  auth::resource_mismatch: { step: no_foreign_token, reason: "It asks for a token for the other resource that the metadata names." }
  auth::saved_token_refreshed: { step: refreshed, reason: "After a 401 at the start it does not use its refresh token, but asks for a new sign-in." }
  shutdown::input_closed_first: { step: given_time, reason: "It begins with SIGTERM, and leaves the server no time to see the end of its input." }
  shutdown::terminated_before_killed: { step: terminated, reason: "It kills the server within milliseconds of SIGTERM." }
  requests::ping_during_handshake: { step: answered, reason: "It never answers a ping that comes before the reply to initialize." }
  lifecycle::declared_capabilities: { step: only_prompts, reason: "It sends tools/list to a server that has declared no tools." }
  revisions::batch: { step: first_answered, reason: "It accepts 2025-03-26, but answers a batch with -32600." }
