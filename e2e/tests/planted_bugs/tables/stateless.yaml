fallback-on-one-code:
  effect: "Only error -32601 to `server/discover` leads to `initialize`."
  caught: { revisions/fallback_to_initialize: [after_invalid_params] }
fallback-on-standard-codes:
  effect: "Only JSON-RPC's own error codes lead to `initialize`."
  caught: { revisions/fallback_to_initialize: [after_server_error] }
fallback-needs-an-answer:
  effect: "Silence after `server/discover` fails the server."
  caught: { stateless/fallback_on_silence: [fell_back] }
draft-codes-taken-for-modern:
  effect: "The error codes of the drafts of 2026-07-28 mark a server as stateless."
  caught: { stateless/fallback_on_old_codes: [after_32001] }
older-version-not-picked:
  effect: "Of the versions that error -32022 offers, those with a handshake are not tried."
  caught: { stateless/version_from_error: [older_version_used] }
fallback-on-modern-error:
  effect: "Error -32022 leads to `initialize`, like any other."
  caught: { stateless/version_retry: [no_fallback], stateless/no_common_version: [no_fallback], stateless/modern_400: [no_fallback] }
first-version-only:
  effect: "Only the first of `supportedVersions` is looked at."
  caught: { stateless/version_from_discover: [known_version_used] }
every-400-is-modern:
  effect: "A 400 marks a server as stateless, whatever its body."
  caught: { stateless/fallback_on_400: [after_no_body] }
fallback-only-on-400:
  effect: "No status but 400 leads to `initialize`."
  caught: { stateless/fallback_on_other_statuses: [after_404] }
error-body-not-read:
  effect: "The error in the body of a 400 is not read, so its request waits on."
  caught: { stateless/refused_call: [goes_on] }
probe-before-each-call:
  effect: "Over HTTP, `server/discover` is sent again with each call."
  caught: { stateless/era_remembered: [not_probed_again] }
probe-names-older-version:
  effect: "`server/discover` names 2025-11-25."
  caught: { stateless/probe_first: [probed] }
probe-never-waits-longer:
  effect: "A server that is silent for a second is taken for an older one, at each attempt."
  caught: { stateless/slow_start: [listed] }
fatal-probe-repeated:
  effect: "A server that `server/discover` has killed gets it again at each start."
  caught: { stateless/fallback_after_exit: [fell_back] }
listen-without-capabilities:
  effect: "`subscriptions/listen` lacks the client's capabilities."
  caught: { revisions/2026_07_28: [in_each_request] }
listing-declares-nothing:
  effect: "`tools/list` declares no capabilities."
  caught: { stateless/capabilities_each_time: [in_listing] }
listen-declares-no-roots:
  effect: "`subscriptions/listen` leaves `roots` out of the client's capabilities."
  caught: { stateless/roots_each_time: [in_every_request] }
client-info-only-in-probe:
  effect: "Only `server/discover` names the client."
  caught: { stateless/client_info: [always_named] }
stateless-cancel-names-next-id:
  effect: "A cancellation is for the id after the call's."
  caught: { stateless/cancel_on_stdio: [right_id], stateless/cancel_over_http: [stream_closed], stateless/timeout_over_http: [stream_closed] }
stateless-timeout-a-fifth:
  effect: "A call gets a fifth of its time."
  caught: { stateless/timeout_over_http: [not_too_early] }
stateless-ping-answered:
  effect: "A ping from a stateless server gets a response."
  caught: { stateless/no_responses: [not_answered] }
process-for-each-call:
  effect: "A server's process is replaced after each call."
  caught: { stateless/one_process: [not_restarted], stateless/process_outlives_chat: [not_restarted] }
closed-stream-ignored:
  effect: "A call whose stream has ended waits on for its reply."
  caught: { stateless/broken_stream: [goes_on] }
first-event-is-the-reply:
  effect: "The first message on a call's stream ends the call."
  caught: { stateless/stream_replies: [after_progress] }
network-ref-fetched:
  effect: "A `$ref` to a URL is fetched when the tools are listed."
  caught: { stateless/network_ref: [not_fetched] }
structured-list-refused:
  effect: "Structured content that is a list fails the call."
  caught: { stateless/structured_list: [delivered] }
listens-to-wrong-list:
  effect: "The subscription is to changes of the prompts, not of the tools."
  caught: { stateless/listen_over_http: [listens] }
listens-only-once:
  effect: "A later subscription leaves out what an earlier process was asked for."
  caught: { stateless/listen_after_reconnect: [listens_again] }
subscription-id-ignored:
  effect: "Each notification is taken to be for the client's own subscription."
  caught: { stateless/subscription_id: [listed_again] }
narrower-filter-fatal:
  effect: "An acknowledgment that grants less than was asked ends the connection."
  caught: { stateless/listen_narrowed: [model, usable] }
end-of-subscription-fatal:
  effect: "The reply that ends a subscription ends the connection."
  caught: { stateless/listen_ended: [model, usable] }
ttl-in-seconds:
  effect: "`ttlMs` is read as seconds."
  caught: { stateless/ttl_expired: [listed_again] }
ttl-in-nanoseconds:
  effect: "`ttlMs` is read as nanoseconds."
  caught: { stateless/ttl_fresh: [not_listed_again] }
ttl-polled:
  effect: "A timer lists the tools whenever `ttlMs` runs out."
  caught: { stateless/ttl_not_polled: [not_polled] }
negative-ttl-refused:
  effect: "A list with a negative `ttlMs` is refused."
  caught: { stateless/ttl_invalid: [negative_ttl] }
cache-key-without-cursor:
  effect: "A fresh page of tools is used for every cursor."
  caught: { stateless/cached_pages: [second_page] }
cache-key-is-server-info:
  effect: "Servers with the same `serverInfo` share one cached list."
  caught: { stateless/same_server_info: [model, first_server, second_server] }
empty-cursor-ends-list:
  effect: "An empty `nextCursor` is taken for none."
  caught: { stateless/empty_cursor: [next_page] }
result-type-demanded:
  effect: "A result without `resultType` fails the call."
  caught: { stateless/result_type_absent: [complete] }
unknown-result-type-is-complete:
  effect: "Every `resultType` but `input_required` counts as complete."
  caught: { stateless/result_type_unknown: [invalid] }
state-alone-is-complete:
  effect: "An input-required result that asks for nothing counts as an empty result."
  caught: { stateless/state_alone: [retried] }
unknown-input-skipped:
  effect: "An input of an unknown kind is left out of the retry."
  caught: { stateless/input_unknown: [not_retried] }
round-result-cached:
  effect: "The result of a retry is used again for the next call that needs input."
  caught: { stateless/input_not_cached: [asked_again] }
rounds-without-limit:
  effect: "A call is retried for as long as the server asks."
  caught: { stateless/endless_rounds: [gave_up] }
retry-loses-arguments:
  effect: "A retry has the answers, but not the arguments."
  caught: { stateless/input_accepted: [retried] }
retry-keeps-id:
  effect: "A retry has the id of the first call."
  caught: { stateless/retry_id: [new_id] }
input-keyed-by-position:
  effect: "Answers are keyed by their position, not by the server's keys."
  caught: { stateless/input_accepted: [retried], stateless/input_roots: [retried], stateless/input_sampling: [retried] }
last-input-for-all:
  effect: "The last answer of a round is given for each of its requests."
  caught: { stateless/input_mixed: [paired] }
inputs-in-reverse:
  effect: "The answers of a round are paired with its keys in reverse."
  caught: { stateless/input_mixed: [paired] }
declined-input-accepted:
  effect: "A declined form goes back as accepted and empty."
  caught: { stateless/input_declined: [not_accepted] }
state-encoded-again:
  effect: "A `requestState` that is JSON is parsed and written again."
  caught: { stateless/state_echoed: [echoed] }
empty-state-dropped:
  effect: "An empty `requestState` is taken for none."
  caught: { stateless/state_empty: [echoed] }
first-state-kept:
  effect: "Each retry has the state of the first round."
  caught: { stateless/state_of_each_round: [second_state] }
state-on-every-call:
  effect: "A `requestState` stays on all later calls."
  caught: { stateless/state_not_shared: [no_state] }
name-header-in-lower-case:
  effect: "`Mcp-Name` is in lower case."
  caught: { stateless/standard_headers: [first_call] }
name-header-not-encoded:
  effect: "`Mcp-Name` is never encoded."
  caught: { stateless/encoded_name: [encoded] }
version-header-of-older-revision:
  effect: "The version header of a call says 2025-11-25."
  caught: { stateless/version_header: [call] }
boolean-header-capitalised:
  effect: "A boolean is mirrored as `True`."
  caught: { stateless/param_headers: [mirrored] }
falsy-header-dropped:
  effect: "False, zero and the empty string are not mirrored."
  caught: { stateless/param_falsy: [mirrored] }
header-in-url-safe-base64:
  effect: "Mirrored values are in the URL-safe Base64, without padding."
  caught: { stateless/param_base64: [encoded] }
ascii-header-never-encoded:
  effect: "A value that looks encoded is mirrored as it is."
  caught: { stateless/param_like_base64: [encoded] }
null-header-sent:
  effect: "A null argument is mirrored as `null`."
  caught: { stateless/param_omitted: [null_value] }
retry-loses-headers:
  effect: "The retry that brings input has no `Mcp-Param` headers."
  caught: { stateless/input_over_http: [mirrored] }
retry-with-old-schema:
  effect: "After a header mismatch the call is repeated without a new listing."
  caught: { stateless/header_mismatch: [repeated] }
nested-mark-missed:
  effect: "Only the root's own properties are mirrored."
  caught: { stateless/param_nested: [mirrored] }
marks-of-last-page-only:
  effect: "Each page of tools replaces the schemas that are kept for mirroring."
  caught: { stateless/param_on_each_page: [first_page] }
header-names-compared-by-case:
  effect: "Header names that differ in letter case count as different."
  caught: { stateless/invalid_header_names: [twice] }
number-mark-allowed:
  effect: "An `x-mcp-header` on a `number` is allowed."
  caught: { stateless/invalid_header_types: [on_number] }
marks-in-definitions-missed:
  effect: "An `x-mcp-header` under `$defs` goes unnoticed."
  caught: { stateless/invalid_header_places: [in_reference] }
prompt-header-with-prefix:
  effect: "`Mcp-Name` has a prompt's name as the user types it, after a slash."
  caught: { stateless/prompt_header: [mirrored] }
uri-header-percent-encoded:
  effect: "A URI in `Mcp-Name` is percent-encoded."
  caught: { stateless/resource_header: [mirrored] }
cache-key-without-uri:
  effect: "A fresh resource is used for every URI."
  caught: { stateless/cached_resources: [own_text] }
zero-ttl-never-expires:
  effect: "A resource whose `ttlMs` is 0 is kept for good."
  caught: { stateless/ttl_zero: [fresh_text] }
state-only-on-calls:
  effect: "Only the retry of a tool's call has its `requestState`."
  caught: { stateless/state_for_prompt: [retried], stateless/state_for_resource: [retried] }
