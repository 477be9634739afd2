//! Which case catches each bug of the reference client, and at which step.

use std::ops::RangeInclusive;

pub struct Planted {
    pub bug: &'static str,
    /// In the built-in suite, or else in `cases/`.
    pub case: &'static str,
    pub steps: RangeInclusive<usize>,
    /// The model API that the client uses.
    pub api: &'static str,
}

const fn caught(bug: &'static str, case: &'static str, step: usize) -> Planted {
    Planted {
        bug,
        case,
        steps: step..=step,
        api: "openai-chat",
    }
}

impl Planted {
    /// For a bug that makes the client reconnect, so that the tool is either missing or fails.
    const fn or_at_the_next_step(self) -> Self {
        Self {
            steps: *self.steps.start()..=*self.steps.end() + 1,
            ..self
        }
    }

    /// For a bug that only one provider minds.
    const fn on(self, api: &'static str) -> Self {
        Self { api, ..self }
    }
}

#[rustfmt::skip]
pub const TABLE: &[Planted] = &[
    caught("cyclic-schema-forwarded", "providers/schema_limits", 2),
    caught("defs-dropped", "schemas/references", 2),
    caught("deep-schema-forwarded", "providers/schema_limits", 2),
    caught("root-union-forwarded", "schemas/root_unions", 2),
    caught("properties-not-added", "schemas/no_properties", 2),
    caught("items-not-added", "schemas/arrays", 2),
    caught("numeric-enum-forwarded", "schemas/enums_and_formats", 2).on("gemini"),
    caught("dialect-forwarded", "schemas/generated", 2).on("gemini"),
    caught("type-array-hides-tool", "schemas/loose_types", 1),
    caught("boolean-schema-hides-server", "schemas/boolean_property", 1),
    caught("dotted-name-forwarded", "names/dotted", 2),
    caught("prefix-unchecked", "names/long", 2),
    caught("alias-sent-to-server", "names/dotted", 3),
    caught("duplicates-after-reconnect", "recovery/repeated_reconnects", 8),
    caught("no-tool-limit", "discovery/more_tools_than_the_provider_takes", 2),
    caught("first-page-only", "discovery/pagination", 3),
    caught("list-changed-ignored", "discovery/list_changed", 3),
    caught("description-dropped", "schemas/provider_format", 3),
    caught("tools-replace-parameters", "providers/openai_chat", 2),
    caught("error-shown-as-success", "providers/anthropic", 4),
    caught("structured-content-dropped", "results/structured_only", 2),
    caught("resources-dropped", "results/every_block", 3),
    caught("huge-result-forwarded", "results/huge", 3),
    caught("no-call-timeout", "calls/timeout", 3),
    caught("cancel-not-sent", "interface/cancel_tells_server", 4),
    caught("cancel-kills-server", "interface/cancel_keeps_server", 6),
    caught("ping-unhandled", "requests/ping", 2),
    caught("roots-unhandled", "requests/roots", 3),
    caught("elicitation-declined-unseen", "elicitation/accept", 3),
    caught("elicitation-untyped", "elicitation/typed_answer", 5),
    caught("older-version-refused", "revisions/older", 1),
    caught("unknown-version-accepted", "revisions/unknown", 4),
    caught("fallback-on-one-code", "revisions/fallback_to_initialize", 2),
    caught("stray-reply-fatal", "lifecycle/wrong_id_before_reply", 1).or_at_the_next_step(),
    caught("stdout-noise-fatal", "stdio/stdout_noise", 1).or_at_the_next_step(),
    caught("stderr-unread", "stdio/stderr_flood", 3),
    caught("always-shown-connected", "status/lost_later", 4),
    caught("never-reconnects", "recovery/restart_after_crash", 5),
    caught("reconnects-without-backoff", "recovery/no_restart_loop", 3),
    caught("grandchildren-survive", "shutdown/launcher", 3),
    caught("expired-session-reused", "http/expired_session", 3),
    caught("stream-reopened-at-once", "http/short_get_stream", 4),
    caught("crlf-events-never-end", "http/legacy_sse", 1),
    caught("token-not-refreshed", "auth/token_refresh", 6),
    caught("metadata-url-ignored", "auth/oauth_under_paths", 2),
    caught("ca-ignored", "auth/trusted_certificate", 2),
    caught("certificate-unchecked", "auth/bad_certificates", 6),
    caught("approval-skipped", "interface/approve", 2),
    caught("denial-ignored", "interface/deny", 5),
    caught("escape-ignored", "interface/cancel_tells_server", 3),
];
