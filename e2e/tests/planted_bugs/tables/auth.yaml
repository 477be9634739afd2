ca-ignored:
  effect: "`SSL_CERT_FILE` is ignored."
  caught: { auth/trusted_certificate: [listed] }
first-authority-only:
  effect: "Only the first certificate in `SSL_CERT_FILE` is read."
  caught: { auth/trusted_certificate: [second_listed] }
certificate-unchecked:
  effect: "Any certificate is accepted."
  caught: { auth/bad_certificates: [nothing_sent] }
certificate-name-unchecked:
  effect: "A trusted certificate is accepted for any name."
  caught: { auth/bad_certificates: [nothing_sent] }
other-redirect-registered:
  effect: "It registers `localhost`, and asks to be called back at 127.0.0.1."
  caught: { auth/oauth: [listed] }
registers-as-web:
  effect: "Its `application_type` is `web`."
  caught: { auth/application_type: [native] }
refresh-grant-unregistered:
  effect: "Its `grant_types` lack `refresh_token`."
  caught: { auth/refresh_grant_registered: [registered] }
registration-before-settings:
  effect: "It registers where it can, although it has a client id."
  caught: { auth/preregistered_client: [own_id] }
secret-cut-at-equals:
  effect: "The configured secret ends at its first `=`."
  caught: { auth/preregistered_secret: [secret_sent] }
registration-before-document:
  effect: "It registers where it can, although the server takes metadata documents."
  caught: { auth/client_document: [url_as_id] }
secret-always-in-form:
  effect: "A secret goes into the form, whatever the server takes."
  caught: { auth/token_auth_basic: [method] }
secret-always-in-header:
  effect: "A secret goes into the header, whatever the server takes."
  caught: { auth/token_auth_post: [method] }
empty-secret-in-header:
  effect: "Without a secret, it sends Basic credentials with an empty one."
  caught: { auth/token_auth_none: [method] }
verifier-padded:
  effect: "The PKCE verifier gets Base64 padding after its challenge was made."
  caught: { auth/oauth: [listed] }
first-pkce-method:
  effect: "It names the first PKCE method that the server lists."
  caught: { auth/pkce_s256: [s256] }
pkce-support-assumed:
  effect: "A missing list of PKCE methods is read as S256."
  caught: { auth/pkce_unsupported: [stopped] }
openid-pkce-assumed:
  effect: "The same, but only for an OpenID provider."
  caught: { auth/pkce_unsupported: [stopped] }
state-only-required:
  effect: "Any `state` is taken for that of the one pending sign-in."
  caught: { auth/state_mismatch: [code_unused] }
state-checked-if-present:
  effect: "A callback without `state` is accepted."
  caught: { auth/state_missing: [code_unused] }
iss-not-decoded:
  effect: "`iss` is compared in its form encoding."
  caught: { auth/iss_matching: [redeemed] }
iss-always-required:
  effect: "It wants `iss` of a server that does not announce it."
  caught: { auth/iss_not_in_use: [redeemed] }
iss-checked-if-present:
  effect: "A callback may lack the `iss` that was announced."
  caught: { auth/iss_missing: [code_unused] }
iss-compared-by-prefix:
  effect: "An `iss` that begins with the issuer is accepted."
  caught: { auth/iss_wrong: [code_unused] }
iss-checked-if-announced:
  effect: "`iss` is ignored unless the metadata announces it."
  caught: { auth/iss_unannounced: [code_unused] }
iss-slash-trimmed:
  effect: "A slash at the end of `iss` is ignored."
  caught: { auth/iss_trailing_slash: [code_unused] }
error-before-iss:
  effect: "An error in the callback is shown before `iss` is looked at."
  caught: { auth/iss_wrong_on_error: [not_shown] }
metadata-url-ignored:
  effect: "OAuth metadata is ignored: it uses `/authorize`, `/token` and `/register` at the server's origin."
  caught: { auth/oauth_under_paths: [listed] }
well-known-appended:
  effect: "The OAuth well-known path goes after the issuer's path, not before it."
  caught: { auth/oauth_under_paths: [listed] }
issuer-metadata-under-endpoint:
  effect: "It looks for the issuer's metadata with the server's path left on."
  caught: { auth/legacy_metadata: [found] }
openid-only-appended:
  effect: "The OpenID well-known path only ever goes after the issuer's path."
  caught: { auth/openid_path_appended: [inserted_second] }
openid-misspelt:
  effect: "It asks for `openid_configuration`."
  caught: { auth/openid_discovery: [found] }
root-metadata-with-slash:
  effect: "The well-known URI at the root keeps a slash at its end."
  caught: { auth/resource_metadata_at_root: [found] }
root-metadata-first:
  effect: "It reads the resource metadata at the root before that for the server's path."
  caught: { auth/resource_metadata_at_root: [path_tried] }
well-known-before-challenge:
  effect: "It prefers the well-known URI to the one in the 401."
  caught: { auth/resource_metadata_from_challenge: [found] }
issuer-compared-by-origin:
  effect: "The metadata's `issuer` need only have the right origin."
  caught: { auth/metadata_issuer_mismatch: [stopped] }
foreign-resource-adopted:
  effect: "It asks for the `resource` that the metadata names, without comparing it."
  caught: { auth/resource_mismatch: [no_foreign_token] }
resource-is-origin:
  effect: "The `resource` that it asks the user for is the server's origin."
  caught: { auth/resource_most_specific: [whole_url] }
metadata-scopes-preferred:
  effect: "It asks for `scopes_supported`, whatever the challenge names."
  caught: { auth/scope_beyond_metadata: [asked], auth/scope_from_challenge: [only_those] }
step-up-with-old-scope:
  effect: "After a 403 it signs in again, for the scopes that it had."
  caught: { auth/step_up_scope: [stepped_up] }
first-scope-only:
  effect: "Of several scopes it asks for the first."
  caught: { auth/scope_from_metadata: [all_of_them] }
issuer-scopes-requested:
  effect: "Where the resource names no scope, it asks for all that the issuer has."
  caught: { auth/scope_omitted: [no_scope] }
offline-access-always:
  effect: "It adds `offline_access`, also where the issuer does not list it."
  caught: { auth/offline_access_unlisted: [not_asked] }
token-not-refreshed:
  effect: "The refresh token is thrown away."
  caught: { auth/token_refresh: [refreshed] }
access-token-as-refresh:
  effect: "It tries to refresh with the access token."
  caught: { auth/token_refresh: [refreshed], auth/saved_token_refreshed: [refreshed] }
refresh-token-required:
  effect: "Tokens without a refresh token are taken for invalid."
  caught: { auth/no_refresh_token: [listed] }
resource-misnamed-at-token:
  effect: "The token request calls its `resource` `audience`."
  caught: { auth/resource_parameter: [in_token_request] }
refresh-without-resource:
  effect: "Only the refresh lacks `resource`."
  caught: { auth/token_refresh: [end] }
token-also-in-url:
  effect: "The token is in the query as well as in the header."
  caught: { auth/oauth: [not_in_url] }
stream-without-token:
  effect: "The GET stream is opened without the token."
  caught: { auth/token_on_every_request: [all_have_it] }
goodbye-without-token:
  effect: "The session is ended without the token."
  caught: { auth/token_on_every_request: [all_have_it] }
call-without-token:
  effect: "Calls go through a connection that has no token."
  caught: { auth/oauth: [called], auth/tools_after_sign_in: [called] }
first-token-kept:
  effect: "The first token of a launch is sent ever after, to every server."
  caught: { auth/token_per_server: [none_crossed] }
sign-ins-uncounted:
  effect: "A sign-in that succeeds does not count towards the limit."
  caught: { auth/scope_retry_limit: [few_sign_ins] }
earlier-scopes-forgotten:
  effect: "A step-up asks only for the challenge's scopes."
  caught: { auth/step_up_keeps_scopes: [union] }
issuer-saved-with-slash:
  effect: "The saved issuer has gained a slash, so its tokens are never found again."
  caught: { auth/saved_token: [no_sign_in] }
saved-issuer-ignored:
  effect: "What was saved counts for whichever issuer the server now names."
  caught: { auth/issuer_change: [registered_anew, nothing_reused] }
