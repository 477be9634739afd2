version: 2.1.358
failures:
  names::collisions: { step: model, reason: "It gives `get.it` and `get_it` the same name, and the model gets only the first." }
  recovery::restart_after_crash: { step: model, reason: It withdraws the tools of a stdio server that has died and does not start it again. }
  shutdown::launcher: { step: no_survivors, reason: "On quitting it signals only the server's own process, so that the server's child lives on." }
  stateless::ttl_expired: { step: listed_again, reason: "It keeps a list of tools whose ttlMs has run out, through two turns and a call." }
  stateless::ttl_invalid: { step: negative_ttl, reason: "It refuses a list of tools whose ttlMs is negative, and so loses the tools." }
  results::error_with_structured_detail: { step: detail_arrives, reason: "Of an error result, it gives the model only the text." }
  results::output_schema: { step: invalid_noticed, reason: "It gives the model a structured result that breaks the `outputSchema`, with no warning." }
  discovery::changed_definition: { step: new_description, reason: "It lists the tools again, but keeps sending the old description and schema of a tool that the model has loaded." }
  auth::iss_wrong_on_error: { step: not_shown, reason: "It shows the error, although its `iss` is wrong." }
  auth::issuer_change: { step: registered_anew, reason: "It reads the new issuer's metadata, but signs in at the old one again." }
  auth::metadata_issuer_mismatch: { step: stopped, reason: "It signs in with metadata that names another issuer." }
  "auth::pkce_unsupported[discovery=oauth]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  "auth::pkce_unsupported[discovery=openid]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  http::delete_at_end: { step: session_ended, reason: "It quits without a DELETE for its session." }
  shutdown::input_closed_first: { step: given_time, reason: "It begins with SIGINT, and leaves the server no time to see the end of its input." }
  revisions::batch: { step: first_answered, reason: "It accepts 2025-03-26, but answers no request of a batch." }
