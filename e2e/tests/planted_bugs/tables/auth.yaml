token-not-refreshed:
  effect: "The refresh token is thrown away."
  caught: { auth/token_refresh: [step 6] }
metadata-url-ignored:
  effect: "OAuth metadata is ignored: it uses `/authorize`, `/token` and `/register` at the server's origin."
  caught: { auth/oauth_under_paths: [step 2] }
ca-ignored:
  effect: "`SSL_CERT_FILE` is ignored."
  caught: { auth/trusted_certificate: [step 2] }
certificate-unchecked:
  effect: "Any certificate is accepted."
  caught: { auth/bad_certificates: [step 6] }
