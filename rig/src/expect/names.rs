//! The names that an expectation can use. Under an absence, a misspelt one would always pass.

use crate::error::{near_miss, unknown};

const METHODS: &[&str] = &[
    "completion/complete",
    "elicitation/create",
    "initialize",
    "logging/setLevel",
    "notifications/cancelled",
    "notifications/initialized",
    "notifications/progress",
    "notifications/roots/list_changed",
    "ping",
    "prompts/get",
    "prompts/list",
    "resources/list",
    "resources/read",
    "resources/subscribe",
    "resources/templates/list",
    "resources/unsubscribe",
    "roots/list",
    "sampling/createMessage",
    "server/discover",
    "subscriptions/listen",
    "tasks/cancel",
    "tasks/get",
    "tasks/list",
    "tasks/result",
    "tools/call",
    "tools/list",
];

const REMARK_TOPICS: &[&str] = &["oauth", "stderr", "tls"];

pub(super) fn wrong_method(name: &str) -> Option<String> {
    near_miss("method", name, METHODS)
        .or_else(|| name.trim().is_empty().then(|| "the method is empty".into()))
}

pub(super) fn wrong_topic(name: &str) -> Option<String> {
    near_miss("topic", name, REMARK_TOPICS)
}

pub(super) fn wrong_rule(name: &str) -> Option<String> {
    let rules = mcp_rig_servers::mcp::VIOLATION_RULES;
    (name != "any" && !rules.contains(&name)).then(|| unknown("rule", name, rules))
}
