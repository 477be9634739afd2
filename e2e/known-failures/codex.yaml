version: 0.177.3
failures:
  discovery::list_changed: { step: listed_again, reason: It does not list the tools again after notifications/tools/list_changed. }
  recovery::restart_after_crash: { step: works_again, reason: "It does not restart a server that has died; the call fails with `Transport closed`." }
  revisions::unknown: { step: not_used, reason: It goes on with a server that answers with the revision 1999-01-01. }
  schemas::root_unions: { step: request_accepted, reason: "It passes on allOf at the root of a schema, and the provider refuses the request." }
  elicitation::defaults: { step: answer, reason: "It leaves out a text field's default, which its revision, 2025-06-18, does not define." }
  stateless::no_responses: { step: not_answered, reason: "It answers a ping from a stateless server, to which it may write no response." }
  stateless::ttl_expired: { step: listed_again, reason: "It keeps a list of tools whose ttlMs has run out, through two turns and a call." }
  results::output_schema: { step: invalid_noticed, reason: "It gives the model a structured result that breaks the `outputSchema`, with no warning." }
  auth::iss_wrong_on_error: { step: not_shown, reason: "It shows the error, although its `iss` is wrong." }
  "auth::pkce_unsupported[discovery=oauth]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  "auth::pkce_unsupported[discovery=openid]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  auth::scope_omitted: { step: no_scope, reason: "It asks for every scope in the issuer's metadata." }
  auth::step_up_keeps_scopes: { step: union, reason: "It gives the 403 to the model as an error, and starts no sign-in." }
  auth::step_up_scope: { step: stepped_up, reason: "It gives the 403 to the model as an error, and starts no sign-in." }
  shutdown::input_closed_first: { step: given_time, reason: "It begins with SIGTERM, and leaves the server no time to see the end of its input." }
  lifecycle::declared_capabilities: { step: only_prompts, reason: "It sends tools/list to a server that has declared no tools." }
  revisions::batch: { step: first_answered, reason: "It accepts 2025-03-26, but answers a batch with -32600." }
