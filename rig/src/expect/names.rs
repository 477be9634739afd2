//! The names that an expectation can use. Under an absence, a misspelt one would always pass.

use crate::error::{near_miss, unknown};

/// What a client sends.
pub(crate) const CLIENT_METHODS: &[&str] = &[
    "completion/complete",
    "initialize",
    "logging/setLevel",
    "notifications/cancelled",
    "notifications/initialized",
    "notifications/progress",
    "notifications/roots/list_changed",
    "notifications/tasks/status",
    "ping",
    "prompts/get",
    "prompts/list",
    "resources/list",
    "resources/read",
    "resources/subscribe",
    "resources/templates/list",
    "resources/unsubscribe",
    "server/discover",
    "subscriptions/listen",
    "tasks/cancel",
    "tasks/get",
    "tasks/list",
    "tasks/result",
    "tasks/update",
    "tools/call",
    "tools/list",
];

pub(crate) const SERVER_REQUESTS: &[&str] = &[
    "elicitation/create",
    "ping",
    "roots/list",
    "sampling/createMessage",
    "tasks/cancel",
    "tasks/get",
    "tasks/list",
    "tasks/result",
];

pub(crate) const SERVER_NOTIFICATIONS: &[&str] = &[
    "notifications/cancelled",
    "notifications/elicitation/complete",
    "notifications/message",
    "notifications/progress",
    "notifications/prompts/list_changed",
    "notifications/resources/list_changed",
    "notifications/resources/updated",
    "notifications/subscriptions/acknowledged",
    "notifications/tasks/status",
    "notifications/tools/list_changed",
];

/// The fields of MCP's messages.
#[rustfmt::skip]
pub(crate) const FIELDS: &[&str] = &[
    "_meta", "action", "annotations", "argument", "arguments", "capabilities", "clientInfo", "code", "completion",
    "completions", "content", "contents", "context", "cursor", "data", "description", "elicitation", "error",
    "experimental", "extensions", "form", "icons", "inputResponses", "inputSchema", "instructions", "isError", "jsonrpc",
    "level", "list", "listChanged", "logging", "message", "messages", "method", "mimeType", "mode", "model", "name",
    "nextCursor", "outputSchema", "params", "progress", "progressToken", "prompts", "protocolVersion", "reason",
    "requestId", "requestState", "requests", "resource", "resources", "result", "resultType", "role", "roots", "sampling",
    "serverInfo", "stopReason", "structuredContent", "subscribe", "task", "taskId", "tasks", "text", "title", "tools",
    "total", "type", "value", "values", "version",
];

/// The top fields of the requests to the five model APIs.
#[rustfmt::skip]
pub(crate) const MODEL_FIELDS: &[&str] = &[
    "contents", "generationConfig", "input", "instructions", "max_completion_tokens", "max_output_tokens", "max_tokens",
    "messages", "metadata", "model", "parallel_tool_calls", "reasoning", "response_format", "stream", "system",
    "systemInstruction", "temperature", "think", "thinking", "toolConfig", "tool_choice", "tools",
];

pub(crate) const HEADERS: &[&str] = &[
    "accept",
    "authorization",
    "content-type",
    "cookie",
    "last-event-id",
    "mcp-method",
    "mcp-name",
    "mcp-protocol-version",
    "mcp-session-id",
    "origin",
    "user-agent",
    "x-api-key",
    "x-goog-api-key",
];

#[rustfmt::skip]
pub(crate) const OAUTH_FIELDS: &[&str] = &[
    "application_type", "client_id", "client_name", "client_secret", "client_uri", "code", "code_challenge",
    "code_challenge_method", "code_verifier", "grant_type", "grant_types", "redirect_uri", "redirect_uris",
    "refresh_token", "resource", "response_type", "response_types", "scope", "state", "token_endpoint_auth_method",
];

const REMARK_TOPICS: &[&str] = &["oauth", "stderr", "stream", "tls"];

pub(super) fn wrong_method(name: &str) -> Option<String> {
    near_miss(
        "method",
        name,
        &[CLIENT_METHODS, SERVER_REQUESTS, SERVER_NOTIFICATIONS].concat(),
    )
    .or_else(|| name.trim().is_empty().then(|| "the method is empty".into()))
}

pub(super) fn wrong_topic(name: &str) -> Option<String> {
    near_miss("topic", name, REMARK_TOPICS)
}

pub(super) fn wrong_rule(name: &str) -> Option<String> {
    let rules = mcp_rig_servers::mcp::VIOLATION_RULES;
    (name != "any" && !rules.contains(&name)).then(|| unknown("rule", name, rules))
}

/// All that the parameters of this method can have, in any revision.
pub(crate) fn params_of(method: &str) -> Option<&'static [&'static str]> {
    Some(match method {
        "tools/call" | "prompts/get" => &[
            "name",
            "arguments",
            "task",
            "inputResponses",
            "requestState",
            "_meta",
        ],
        "resources/read" | "resources/subscribe" | "resources/unsubscribe" => {
            &["uri", "inputResponses", "requestState", "_meta"]
        }
        "tools/list" | "prompts/list" | "resources/list" | "resources/templates/list" => {
            &["cursor", "_meta"]
        }
        "initialize" => &["protocolVersion", "capabilities", "clientInfo", "_meta"],
        "notifications/cancelled" => &["requestId", "reason", "_meta"],
        _ => return None,
    })
}
