version: 0.15.10
failures:
  auth::oauth: { step: model, reason: It lists the tools after the login but never names them to the model. }
  auth::oauth_under_paths: { step: 1, reason: "To register, it looks for the issuer's metadata at the root of the host and gives up." }
  auth::token_refresh: { step: model, reason: It lists the tools after the login but never names them to the model. }
  calls::timeout: { step: 3, reason: "After a timeout it restarts the server and repeats the call, three times over." }
  discovery::list_changed: { step: 3, reason: It does not list the tools again after notifications/tools/list_changed. }
  discovery::list_hangs: { step: 2, reason: "It ignores the configured timeout for tools/list, and prompts stay queued." }
  interface::cancel_keeps_server: { step: 6, reason: It takes a cancelled call for a lost connection and restarts the server three times. }
  names::dotted: { step: 3, reason: "It keeps the dot in the name, which the provider refuses." }
  results::structured_only: { step: 2, reason: "It drops structuredContent and tells the model only that the tool succeeded." }
  schemas::arrays: { step: 3, reason: "It passes on an array schema without `items`, which the provider refuses." }
  schemas::boolean_property: { step: model, reason: "One property whose schema is `true` costs the server all its tools." }
  schemas::no_properties: { step: 3, reason: "It passes on an object schema without `properties`, which the provider refuses." }
  shutdown::launcher: { step: 3, reason: It leaves the processes that a server has started running. }
  shutdown::stubborn_server: { step: 3, reason: It closes the server's input and exits without sending a signal. }
  status::lost_later: { step: 4, reason: It does not notice that a server's process has ended. }
  stdio::stderr_flood: { step: 3, reason: "It pipes the server's standard error and never reads it, so the server blocks." }
