//! Which case catches each bug of the reference client, and at which step.

pub struct Planted {
    pub bug: &'static str,
    /// In the built-in suite, or else in `cases/`.
    pub case: &'static str,
    /// Where it fails; `model` if the tool to call is not offered. A bug that makes the client
    /// reconnect has two places, since the tool is either missing or fails.
    pub at: &'static [&'static str],
    /// The model API that the client uses.
    pub api: &'static str,
}

const fn caught(bug: &'static str, case: &'static str, at: &'static [&'static str]) -> Planted {
    Planted {
        bug,
        case,
        at,
        api: "openai-chat",
    }
}

impl Planted {
    /// For a bug that only one provider minds.
    const fn on(self, api: &'static str) -> Self {
        Self { api, ..self }
    }
}

#[rustfmt::skip]
pub const TABLE: &[Planted] = &[
    caught("cyclic-schema-forwarded", "providers/schema_limits", &["step 2"]),
    caught("defs-dropped", "schemas/references", &["step 2"]),
    caught("deep-schema-forwarded", "providers/schema_limits", &["step 2"]),
    caught("root-union-forwarded", "schemas/root_unions", &["step 2"]),
    caught("properties-not-added", "schemas/no_properties", &["step 2"]),
    caught("items-not-added", "schemas/arrays", &["step 2"]),
    caught("numeric-enum-forwarded", "schemas/enums_and_formats", &["step 2"]).on("gemini"),
    caught("dialect-forwarded", "schemas/generated", &["step 2"]).on("gemini"),
    caught("type-array-hides-tool", "schemas/loose_types", &["model"]),
    caught("boolean-schema-hides-server", "schemas/boolean_property", &["model"]),
    caught("dotted-name-forwarded", "names/dotted", &["step 2"]),
    caught("prefix-unchecked", "names/long", &["step 2"]),
    caught("alias-sent-to-server", "names/dotted", &["step 3"]),
    caught("duplicates-after-reconnect", "recovery/repeated_reconnects", &["step 8"]),
    caught("no-tool-limit", "discovery/more_tools_than_the_provider_takes", &["step 2"]),
    caught("first-page-only", "discovery/pagination", &["step 3"]),
    caught("list-changed-ignored", "discovery/list_changed", &["step 3"]),
    caught("description-dropped", "schemas/provider_format", &["step 3"]),
    caught("tools-replace-parameters", "providers/openai_chat", &["step 2"]),
    caught("error-shown-as-success", "providers/anthropic", &["step 4"]),
    caught("structured-content-dropped", "results/structured_only", &["step 2"]),
    caught("resources-dropped", "results/every_block", &["step 3"]),
    caught("huge-result-forwarded", "results/huge", &["step 3"]),
    caught("no-call-timeout", "calls/timeout", &["step 3"]),
    caught("cancel-not-sent", "interface/cancel_tells_server", &["step 4"]),
    caught("cancel-kills-server", "interface/cancel_keeps_server", &["step 6"]),
    caught("ping-unhandled", "requests/ping", &["step 2"]),
    caught("roots-unhandled", "requests/roots", &["step 3"]),
    caught("elicitation-declined-unseen", "elicitation/accept", &["step 3"]),
    caught("elicitation-untyped", "elicitation/typed_answer", &["step 5"]),
    caught("older-version-refused", "revisions/older", &["model"]),
    caught("unknown-version-accepted", "revisions/unknown", &["step 4"]),
    caught("fallback-on-one-code", "revisions/fallback_to_initialize", &["step 2"]),
    caught("stray-reply-fatal", "lifecycle/wrong_id_before_reply", &["model", "step 2"]),
    caught("stdout-noise-fatal", "stdio/stdout_noise", &["model", "step 2"]),
    caught("stderr-unread", "stdio/stderr_flood", &["step 3"]),
    caught("always-shown-connected", "status/lost_later", &["step 4"]),
    caught("never-reconnects", "recovery/restart_after_crash", &["model"]),
    caught("reconnects-without-backoff", "recovery/no_restart_loop", &["step 3"]),
    caught("grandchildren-survive", "shutdown/launcher", &["step 3"]),
    caught("expired-session-reused", "http/expired_session", &["step 3"]),
    caught("stream-reopened-at-once", "http/short_get_stream", &["step 4"]),
    caught("crlf-events-never-end", "http/legacy_sse", &["model"]),
    caught("token-not-refreshed", "auth/token_refresh", &["step 6"]),
    caught("metadata-url-ignored", "auth/oauth_under_paths", &["step 2"]),
    caught("ca-ignored", "auth/trusted_certificate", &["step 2"]),
    caught("certificate-unchecked", "auth/bad_certificates", &["step 6"]),
    caught("approval-skipped", "interface/approve", &["step 2"]),
    caught("denial-ignored", "interface/deny", &["step 5"]),
    caught("escape-ignored", "interface/cancel_tells_server", &["step 3"]),
];
