version: 1.19.5
failures:
  discovery::more_tools_than_the_provider_takes: { step: request_accepted, reason: "It sends all 531 tools, and the provider takes 128." }
  names::collisions: { step: model, reason: "It turns `get.it` into `get_it`, so one of the two tools is lost." }
  names::long: { step: request_accepted, reason: "Its prefix makes a name of 66 characters, and the provider takes 64." }
  results::every_block: { step: resource_link, reason: "It drops a resource link from a result." }
  schemas::arrays: { step: request_accepted, reason: "It passes on an array schema without `items`, which the provider refuses." }
  schemas::boolean_property: { step: model, reason: "One property whose schema is `true` makes it drop the whole server." }
  schemas::malformed: { step: request_accepted, reason: "It passes on an invalid schema, so the provider refuses every request." }
  schemas::root_unions: { step: request_accepted, reason: "It passes on `allOf` at a schema's root, so the provider refuses every request." }
  shutdown::launcher: { step: no_survivors, reason: "It sends SIGTERM to the server's own child, but no SIGKILL when that is ignored." }
  status::lost_later: { step: shown_as_failed, reason: Its status view still shows Connected after the server's process has ended. }
  stdio::stderr_flood: { step: result_arrives, reason: "It pipes the server's standard error and never reads it, so the server blocks." }
  prompts::arguments: { step: values, reason: "It sends the server \"$1\" and \"$2\" as the values, and replaces those in the text itself." }
  prompts::optional_argument: { step: left_out, reason: "It sends the server \"$2\" for the argument that was left out." }
  prompts::embedded_resource: { step: resource_arrives, reason: "It keeps only the text messages of a prompt." }
  prompts::list_changed: { step: run_new, reason: "It does not list the prompts again after the notification." }
  resources::list_changed: { step: read_new, reason: It does not list the resources again after the notification. }
  results::error_with_structured_detail: { step: detail_arrives, reason: "Of an error result, it gives the model only the text." }
  schemas::default_dialect_result: { step: result_accepted, reason: "It checks a result by an older dialect that lacks `prefixItems`, and turns a valid one into an error." }
  auth::application_type: { step: native, reason: "It registers without `application_type`." }
  auth::client_document: { step: url_as_id, reason: "It has no client ID metadata document, and registers." }
  auth::iss_missing: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_trailing_slash: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_unannounced: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_wrong: { step: code_unused, reason: "It does not check `iss`, and redeems the code." }
  auth::iss_wrong_on_error: { step: not_shown, reason: "It shows the error, although its `iss` is wrong." }
  auth::issuer_change: { step: nothing_reused, reason: "It sends the old issuer's client id and refresh token to the new one." }
  auth::metadata_issuer_mismatch: { step: stopped, reason: "It signs in with metadata that names another issuer." }
  "auth::pkce_unsupported[discovery=oauth]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  "auth::pkce_unsupported[discovery=openid]": { step: stopped, reason: "It signs in although the metadata lists no PKCE method." }
  auth::step_up_keeps_scopes: { step: union, reason: "After the 403 it only refreshes its token, which adds no scope." }
  auth::step_up_scope: { step: stepped_up, reason: "After the 403 it only refreshes its token, which adds no scope." }
  http::delete_at_end: { step: session_ended, reason: "It quits without a DELETE for its session." }
  interface::cancel_spares_finished_call: { step: only_the_running_one, reason: "It sends notifications/cancelled for each call after it has got the result." }
  revisions::batch: { step: first_answered, reason: "It accepts 2025-03-26, but answers no request of a batch." }
