# These are the reference gateway's.

# At its front
no-server-info:
  effect: "The reply to `initialize` lacks `serverInfo`."
  caught: { gateway/handshake: [names_itself] }
handshake-names-the-stateless-revision:
  effect: "The handshake ends in its newest revision, which has no handshake."
  caught: { gateway/handshake: [names_revision] }
echoes-any-revision:
  effect: "It agrees to whatever revision it is asked for."
  caught: { gateway/unknown_revision: [not_agreed] }
no-tools-as-null:
  effect: "With no server's tools, the list is `null`."
  caught: { gateway/empty_configuration: [is_a_list] }
drops-structured-content:
  effect: "Results lose `structuredContent`."
  caught: { gateway/results: [structure_kept] }
drops-is-error:
  effect: "Results lose `isError`."
  caught: { gateway/results: [error_kept] }
texts-come-first:
  effect: "A result's texts are moved before its other blocks."
  caught: { gateway/results: [blocks_kept] }
drops-null-arguments:
  effect: "An argument that is `null` is left out."
  caught: { gateway/one_server: [arguments_kept] }
silent-after-crash:
  effect: "A call whose server fails gets no reply."
  caught: { gateway/crash_during_call: [answered] }
hides-errors:
  effect: "A server's error becomes an empty success."
  caught: { gateway/upstream_error: [is_error] }
unknown-tool-succeeds:
  effect: "So does the call of an unknown tool."
  caught: { gateway/unknown_tool: [is_error] }
errors-as-plain-text:
  effect: "An error becomes a result with its message, but without `isError`."
  caught:
    gateway/call_after_crash: [is_error]
    gateway/crash_during_call: [is_error]
    gateway/unknown_tool: [is_error]
errors-lose-their-message:
  effect: "Every error says `Internal error`."
  caught: { gateway/upstream_error: [message_kept] }
silent-on-unknown-method:
  effect: "An unknown method gets no reply."
  caught: { gateway/unknown_method: [error_code], gateway/request_ids: [unknown_answered] }
unknown-method-as-bad-parameters:
  effect: "It gets -32602."
  caught: { gateway/unknown_method: [error_code] }
dies-on-bad-json:
  effect: "Bad JSON ends the gateway."
  caught: { gateway/bad_json_stdio: [refused], gateway/bad_json_http: [refused], gateway/bad_json_sse: [refused] }
parse-error-sticks:
  effect: "The request after bad JSON gets the parse error too."
  caught: { gateway/bad_json_stdio: [works], gateway/bad_json_http: [works], gateway/bad_json_sse: [works] }
text-ids-become-numbers:
  effect: "The id `\"12\"` is answered as `12`."
  caught: { gateway/request_ids: [text_answered] }
answers-notifications:
  effect: "A notification gets a result with the id `null`."
  caught: { gateway/front_stdio: [end] }
accepts-with-200:
  effect: "A notification gets 200 in place of 202."
  caught: { gateway/front_http: [end] }
logs-to-stdout:
  effect: "A line of its log precedes each message."
  caught: { gateway/front_stdio: [end] }
keep-alive-as-a-message:
  effect: "Its keep-alive is an event with data, and not a comment."
  caught: { gateway/front_sse: [end] }
drops-cancellation:
  effect: "A cancellation is not passed on."
  caught: { gateway/cancellation: [server_told] }
keeps-changes-to-itself:
  effect: "No change of tools is announced."
  caught: { gateway/list_changed: [told_of_gain] }
announces-one-change:
  effect: "Only the first one is."
  caught: { gateway/list_changed: [told_of_loss] }
outlives-its-client:
  effect: "It stays when its input closes."
  caught: { gateway/shutdown: [no_survivors] }
leaves-servers-to-end-themselves:
  effect: "It exits, and does not see to it that its servers do."
  caught: { gateway/shutdown: [no_survivors] }

# At a stateless front
discovery-names-only-old-revisions:
  effect: "`supportedVersions` lacks 2026-07-28."
  caught: { gateway/stateless_discovery: [names_revision] }
relayed-results-lack-their-type:
  effect: "The result of an older server is passed on without `resultType`."
  caught: { gateway/stateless_requests: [call_complete] }
list-lacks-caching-hints:
  effect: "The list of tools has no `ttlMs`."
  caught: { gateway/stateless_requests: [caching_hints] }
revision-checked-only-in-discovery:
  effect: "Other requests are served in any revision."
  caught: { gateway/stateless_unknown_revision: [refused] }
protocol-errors-with-200:
  effect: "An error that needs the status 400 has 200."
  caught: { gateway/stateless_statuses: [unknown_revision] }
name-header-unchecked:
  effect: "`Mcp-Name` is not compared with the body."
  caught: { gateway/stateless_headers: [other_name] }
subscription-id-as-text:
  effect: "A change has the subscription's number as a text."
  caught: { gateway/stateless_subscriptions: [told] }
changes-go-to-every-subscription:
  effect: "A change of tools also goes to a subscription that did not ask for it."
  caught: { gateway/stateless_subscriptions: [only_who_asked] }
hang-up-unnoticed:
  effect: "A call goes on after its client has hung up."
  caught: { gateway/stateless_hang_up: [server_told] }

# In joining and managing servers
needs-a-server:
  effect: "It exits if it has no server."
  caught: { gateway/empty_configuration: [launch] }
starts-eagerly:
  effect: "The handshake starts every server."
  caught: { gateway/lazy_start: [not_started] }
drops-schemas:
  effect: "Every tool gets an empty schema."
  caught: { gateway/one_server: [definition_kept] }
keeps-only-common-keywords:
  effect: "A schema keeps only `type`, `properties` and `required`."
  caught: { gateway/one_server: [definition_kept] }
one-failure-hides-all:
  effect: "If one server fails, none is listed."
  caught: { gateway/crash_at_start: [others_listed] }
list-ends-at-a-failure:
  effect: "The servers after it are not."
  caught: { gateway/crash_at_start: [others_listed] }
no-namespaces:
  effect: "Tools keep their own names."
  caught: { gateway/namespacing: [has_both] }
merges-similar-names:
  effect: "`a_b` and `a-b` get the same prefix."
  caught: { gateway/similar_names: [has_both] }
routes-to-the-first:
  effect: "Each call goes to the first server."
  caught: { gateway/routing: [works], gateway/namespacing: [first_works] }
calls-twice:
  effect: "Each call is made twice."
  caught: { gateway/routing: [called_once] }
one-call-at-a-time:
  effect: "A request waits for the one before."
  caught: { gateway/slow_call: [other_answered] }
one-call-at-a-time-for-each-server:
  effect: "A call waits for the one before to the same server."
  caught: { gateway/slow_call: [answered] }
always-healthy:
  effect: "Every server is reported as connected."
  caught: { gateway/health: [shown_as_failed] }
one-failure-marks-all:
  effect: "If one server has failed, all are reported so."
  caught: { gateway/health: [other_connected] }
lists-no-servers:
  effect: "Its list of servers is empty."
  caught: { gateway/manage_list: [has_notes] }
last-server-unlisted:
  effect: "It lacks the last one."
  caught: { gateway/manage_list: [has_notes] }
ignores-add:
  effect: "Adding a server succeeds, and does nothing."
  caught: { gateway/manage_add: [has_both] }
adding-replaces-the-others:
  effect: "The added server is then the only one."
  caught: { gateway/manage_add: [has_both] }
ignores-remove:
  effect: "Removing a server succeeds, and does nothing."
  caught: { gateway/manage_remove: [ended] }
removed-server-keeps-running:
  effect: "A removed server is forgotten, but not ended."
  caught: { gateway/manage_remove: [ended] }

# As its servers' client
first-page-only:
  effect: "`nextCursor` is ignored."
  caught: { gateway/pagination: [last_page] }
middle-pages-lost:
  effect: "Only the first and the last page are kept."
  caught: { gateway/pagination: [all_between] }
no-timeout:
  effect: "A server's timeout is ignored."
  caught: { gateway/upstream_timeout: [gave_up] }
timeout-too-short:
  effect: "It gives up after a tenth of that time."
  caught: { gateway/upstream_timeout: [works] }
cancels-the-wrong-id:
  effect: "A cancellation names the id after the call's."
  caught: { gateway/cancellation: [right_id], gateway/stateless_hang_up: [right_id] }
connects-for-each-call:
  effect: "Each request has a new process or session."
  caught: { gateway/process_reuse: [one_process], gateway/connection_reuse: [one_session] }
reconnects-after-three-calls:
  effect: "Every fourth one has."
  caught: { gateway/process_reuse: [one_process], gateway/connection_reuse: [one_session] }
no-keep-alive:
  effect: "Each HTTP request has a new connection."
  caught: { gateway/connection_reuse: [few_connections] }
never-reconnects:
  effect: "A server that has died stays dead."
  caught: { gateway/reconnect: [reconnected], gateway/restart_after_crash: [works_again] }
tools-doubled-after-a-restart:
  effect: "The tools of a server that came back are listed twice."
  caught: { gateway/reconnect: [listed_once], gateway/restart_after_crash: [listed_once] }
asks-for-undeclared-prompts:
  effect: "It asks every server for prompts."
  caught: { gateway/upstream_handshake: [end] }
new-handshake-has-a-session-id:
  effect: "After a 404, the new `initialize` still has a session id."
  caught: { gateway/expired_session: [works_again, new_session] }
needs-a-session-id:
  effect: "An HTTP server that issues no session id is taken for broken."
  caught: { gateway/upstream_http: [has_both] }
long-events-lost:
  effect: "An event of over 16 KiB is not read."
  caught: { gateway/large_result: [answered, whole] }
endpoint-loses-its-query:
  effect: "Messages for an HTTP+SSE server go to its endpoint without the query."
  caught: { gateway/upstream_sse: [listed] }
