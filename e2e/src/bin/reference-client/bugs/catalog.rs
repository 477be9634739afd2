//! The bugs. Each is one hook on one seam; docs/reference-client.md says how each shows.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use futures::FutureExt;
use futures::future::BoxFuture;
use nix::unistd::Pid;
use rmcp::model::{ClientJsonRpcMessage, ErrorCode};
use rmcp::transport::auth::{
    AuthorizationManager, AuthorizationMetadata, CredentialStore, InMemoryCredentialStore,
    StoredCredentials,
};
use rmcp::transport::common::client_side_sse::SseRetryPolicy;
use serde_json::{Value, json};
use url::Url;

use super::Hook;
use crate::mcp::{Link, Tool};
use crate::tools::Offer;
use crate::ui::Key;

pub static BUGS: &[(&str, Hook)] = &[
    // Schemas
    (
        "cyclic-schema-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, has_cycle)),
    ),
    ("defs-dropped", Hook::Offer(defs_dropped)),
    (
        "deep-schema-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, |schema| depth(schema) > 20)),
    ),
    (
        "root-union-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, is_union)),
    ),
    (
        "properties-not-added",
        Hook::Offer(|offer| unfitted_if(offer, |schema| schema["properties"].is_null())),
    ),
    (
        "items-not-added",
        Hook::Offer(|offer| unfitted_if(offer, has_array_without_items)),
    ),
    (
        "numeric-enum-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, has_numeric_enum)),
    ),
    (
        "dialect-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, |schema| schema["$schema"].is_string())),
    ),
    ("type-array-hides-tool", Hook::Offers(type_array_hides_tool)),
    (
        "boolean-schema-hides-server",
        Hook::Offers(boolean_schema_hides_server),
    ),
    // Names and discovery
    ("dotted-name-forwarded", Hook::Offer(dotted_name_forwarded)),
    ("prefix-unchecked", Hook::Offer(prefix_unchecked)),
    (
        "alias-sent-to-server",
        Hook::Outgoing(|message, _| rewrite(message, alias_sent_to_server)),
    ),
    (
        "duplicates-after-reconnect",
        Hook::Offers(duplicates_after_reconnect),
    ),
    ("no-tool-limit", Hook::ToolLimit(|_| usize::MAX)),
    (
        "first-page-only",
        Hook::Incoming(|message| without(message, "/result", "nextCursor")),
    ),
    (
        "list-changed-ignored",
        Hook::Incoming(|message| unknown_method(message, "notifications/tools/list_changed")),
    ),
    ("description-dropped", Hook::Offer(description_dropped)),
    (
        "tools-replace-parameters",
        Hook::ModelRequest(tools_replace_parameters),
    ),
    // Calls and results
    (
        "error-shown-as-success",
        Hook::Incoming(|message| without(message, "/result", "isError")),
    ),
    (
        "structured-content-dropped",
        Hook::Incoming(|message| without(message, "/result", "structuredContent")),
    ),
    ("resources-dropped", Hook::Incoming(resources_dropped)),
    ("huge-result-forwarded", Hook::ResultLimit(|_| usize::MAX)),
    (
        "no-call-timeout",
        Hook::CallTimeout(|_| Duration::from_secs(86_400)),
    ),
    (
        "cancel-not-sent",
        Hook::Outgoing(|message, _| message.filter(|message| !is_cancellation(message))),
    ),
    ("cancel-kills-server", Hook::Outgoing(cancel_kills_server)),
    // Server requests and protocol
    (
        "ping-unhandled",
        Hook::Incoming(|message| unknown_method(message, "ping")),
    ),
    (
        "roots-unhandled",
        Hook::Incoming(|message| unknown_method(message, "roots/list")),
    ),
    ("elicitation-declined-unseen", Hook::Form(|_| None)),
    (
        "elicitation-untyped",
        Hook::Outgoing(|message, _| rewrite(message, elicitation_untyped)),
    ),
    (
        "older-version-refused",
        Hook::Incoming(older_version_refused),
    ),
    (
        "unknown-version-accepted",
        Hook::Incoming(unknown_version_accepted),
    ),
    ("fallback-on-one-code", Hook::Fallback(fallback_on_one_code)),
    ("stray-reply-fatal", Hook::StrayReply(hang_up)),
    // Processes, HTTP, authorization, configuration
    ("stdout-noise-fatal", Hook::Noise(hang_up)),
    ("stderr-unread", Hook::ReadsStderr(|_| false)),
    (
        "always-shown-connected",
        Hook::StatusLine(always_shown_connected),
    ),
    ("never-reconnects", Hook::RetryPause(|_| None)),
    (
        "reconnects-without-backoff",
        Hook::RetryPause(|_| Some(Duration::from_millis(10))),
    ),
    (
        "grandchildren-survive",
        Hook::SignalTarget(|group| Pid::from_raw(-group.as_raw())),
    ),
    (
        "expired-session-reused",
        Hook::HttpConfig(|config| config.reinit_on_expired_session(false)),
    ),
    (
        "stream-reopened-at-once",
        Hook::HttpConfig(|mut config| {
            config.retry_config = Arc::new(NoBackoff);
            config
        }),
    ),
    (
        "crlf-events-never-end",
        Hook::EventStream(|chunk| {
            chunk
                .iter()
                .map(|&byte| if byte == b'\r' { b' ' } else { byte })
                .collect()
        }),
    ),
    (
        "token-not-refreshed",
        Hook::Authorization(|manager| manager.then(forget_refresh_token).boxed()),
    ),
    (
        "metadata-url-ignored",
        Hook::OauthMetadata(metadata_url_ignored),
    ),
    (
        "ca-ignored",
        Hook::HttpClient(|_| reqwest::Client::builder().no_proxy().tls_certs_only([])),
    ),
    (
        "certificate-unchecked",
        Hook::HttpClient(|builder| builder.tls_danger_accept_invalid_certs(true)),
    ),
    // The interface
    ("approval-skipped", Hook::Trusted(|_| true)),
    ("denial-ignored", Hook::Approved(|_| true)),
    (
        "escape-ignored",
        Hook::Key(|key| if key == Key::Esc { Key::Other } else { key }),
    ),
    // A race
    ("result-races-spinner", Hook::Call(race_with_spinner)),
];

/// The reply and the spinner's first frame fill one slot, and the first to come wins.
fn race_with_spinner(call: BoxFuture<'_, Result<Value>>) -> BoxFuture<'_, Result<Value>> {
    let spinner = tokio::time::sleep(Duration::from_millis(30))
        .map(|()| Ok(json!({ "content": [{ "type": "text", "text": "Running..." }] })));
    futures::future::select(call, spinner.boxed())
        .map(|first| first.factor_first().0)
        .boxed()
}

fn unfitted_if(mut offer: Offer, condition: fn(&Value) -> bool) -> Offer {
    if condition(&offer.tool.schema) {
        offer.schema = offer.tool.schema.clone();
    }
    offer
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let members = value
        .as_object()
        .into_iter()
        .flat_map(|object| object.values());
    members.chain(value.as_array().into_iter().flatten())
}

fn anywhere(value: &Value, condition: &dyn Fn(&Value) -> bool) -> bool {
    condition(value) || children(value).any(|child| anywhere(child, condition))
}

fn depth(value: &Value) -> usize {
    1 + children(value).map(depth).max().unwrap_or(0)
}

fn has_cycle(schema: &Value) -> bool {
    anywhere(schema, &|node| {
        let target = node["$ref"]
            .as_str()
            .and_then(|reference| schema.pointer(reference.strip_prefix('#')?));
        target.is_some_and(|target| anywhere(target, &|inner| inner["$ref"] == node["$ref"]))
    })
}

fn is_union(schema: &Value) -> bool {
    ["anyOf", "oneOf", "allOf"]
        .iter()
        .any(|keyword| schema[keyword].is_array())
}

fn has_array_without_items(schema: &Value) -> bool {
    anywhere(schema, &|node| {
        node["type"] == "array" && !node["items"].is_object()
    })
}

fn has_numeric_enum(schema: &Value) -> bool {
    anywhere(schema, &|node| {
        children(&node["enum"]).any(Value::is_number)
    })
}

fn defs_dropped(mut offer: Offer) -> Offer {
    if offer.tool.schema["$defs"].is_object() {
        offer.schema = without(offer.tool.schema.clone(), "", "$defs");
    }
    offer
}

fn type_array_hides_tool(mut offers: Vec<Offer>) -> Vec<Offer> {
    offers.retain(|offer| !anywhere(&offer.tool.schema, &|node| node["type"].is_array()));
    offers
}

fn boolean_schema_hides_server(mut offers: Vec<Offer>) -> Vec<Offer> {
    let odd = |offer: &&Offer| children(&offer.tool.schema["properties"]).any(Value::is_boolean);
    let hidden: Vec<_> = offers
        .iter()
        .filter(odd)
        .map(|offer| offer.server.name.clone())
        .collect();
    offers.retain(|offer| !hidden.contains(&offer.server.name));
    offers
}

fn dotted_name_forwarded(offer: Offer) -> Offer {
    if offer.tool.name.contains('.') {
        prefix_unchecked(offer)
    } else {
        offer
    }
}

fn prefix_unchecked(mut offer: Offer) -> Offer {
    offer.alias = format!("{}__{}", offer.server.name, offer.tool.name);
    offer
}

fn alias_sent_to_server(mut message: Value) -> Value {
    if let Some(Value::String(name)) = message.pointer_mut("/params/name") {
        *name = name.replace('.', "_");
    }
    message
}

fn duplicates_after_reconnect(offers: Vec<Offer>) -> Vec<Offer> {
    static SEEN: Mutex<BTreeMap<String, Vec<Arc<Tool>>>> = Mutex::new(BTreeMap::new());
    let mut seen = SEEN.lock().expect("no holder panics");
    let copies = |offer: Offer| {
        let listings = seen.entry(offer.alias.clone()).or_default();
        if !listings.iter().any(|tool| Arc::ptr_eq(tool, &offer.tool)) {
            listings.push(offer.tool.clone());
        }
        vec![offer; listings.len()]
    };
    offers.into_iter().flat_map(copies).collect()
}

fn description_dropped(mut offer: Offer) -> Offer {
    Arc::make_mut(&mut offer.tool).description.clear();
    offer
}

fn tools_replace_parameters(body: Value) -> Value {
    if body["tools"].is_array() {
        without(body, "", "model")
    } else {
        body
    }
}

fn without(mut message: Value, parent: &str, field: &str) -> Value {
    if let Some(Value::Object(object)) = message.pointer_mut(parent) {
        object.shift_remove(field);
    }
    message
}

fn unknown_method(mut message: Value, method: &str) -> Value {
    if message["method"] == method {
        message["method"] = json!("unknown");
    }
    message
}

fn rewrite(
    message: Option<ClientJsonRpcMessage>,
    edit: fn(Value) -> Value,
) -> Option<ClientJsonRpcMessage> {
    serde_json::from_value(edit(json!(message))).unwrap_or(message)
}

fn resources_dropped(mut message: Value) -> Value {
    if let Some(Value::Array(blocks)) = message.pointer_mut("/result/content") {
        blocks.retain(|block| block["type"] != "resource" && block["type"] != "resource_link");
    }
    message
}

fn is_cancellation(message: &ClientJsonRpcMessage) -> bool {
    json!(message)["method"] == "notifications/cancelled"
}

fn cancel_kills_server(
    message: Option<ClientJsonRpcMessage>,
    link: &Link,
) -> Option<ClientJsonRpcMessage> {
    if message.as_ref().is_some_and(is_cancellation) {
        hang_up(link);
    }
    message
}

fn hang_up(link: &Link) -> &Link {
    link.closed.cancel();
    link
}

fn elicitation_untyped(mut message: Value) -> Value {
    if let Some(Value::Object(content)) = message.pointer_mut("/result/content") {
        content
            .values_mut()
            .filter(|value| !value.is_string())
            .for_each(|value| *value = json!(value.to_string()));
    }
    message
}

fn older_version_refused(message: Value) -> Value {
    match message["result"]["protocolVersion"].as_str() {
        Some(version) if version < "2025-06-18" => {
            let error = json!({"code": ErrorCode::INVALID_PARAMS, "message": "unsupported protocol version"});
            json!({"jsonrpc": "2.0", "id": message["id"], "error": error})
        }
        _ => message,
    }
}

fn unknown_version_accepted(mut message: Value) -> Value {
    if let Some(version) = message.pointer_mut("/result/protocolVersion")
        && !rmcp::model::ProtocolVersion::KNOWN_VERSIONS
            .iter()
            .any(|known| version == known.as_str())
    {
        *version = json!("2025-11-25");
    }
    message
}

fn fallback_on_one_code(mut legacy: Value, reply: &Value) -> Value {
    if reply["error"]["code"] != ErrorCode::METHOD_NOT_FOUND.0 {
        // rmcp gives up on a code that only modern servers send.
        legacy["error"] =
            json!({"code": ErrorCode::HEADER_MISMATCH, "message": "server/discover was refused"});
    }
    legacy
}

fn always_shown_connected(line: String) -> String {
    match line.split_once(": disconnected") {
        Some((name, _)) => format!("{name}: connected (0 tools)"),
        None => line,
    }
}

#[derive(Debug)]
struct NoBackoff;

impl SseRetryPolicy for NoBackoff {
    fn retry(&self, _: usize) -> Option<Duration> {
        Some(Duration::from_millis(10))
    }
}

fn metadata_url_ignored(
    mut metadata: AuthorizationMetadata,
    server: &Url,
) -> AuthorizationMetadata {
    let origin = server.origin().ascii_serialization();
    metadata.authorization_endpoint = format!("{origin}/authorize");
    metadata.token_endpoint = format!("{origin}/token");
    metadata.registration_endpoint = Some(format!("{origin}/register"));
    metadata
}

async fn forget_refresh_token(mut manager: AuthorizationManager) -> AuthorizationManager {
    if let Ok((client_id, tokens)) = manager.get_credentials().await {
        let tokens = without(
            without(json!(tokens), "", "refresh_token"),
            "",
            "expires_in",
        );
        let store = InMemoryCredentialStore::new();
        let kept = StoredCredentials::new(
            client_id,
            serde_json::from_value(tokens).ok(),
            Vec::new(),
            None,
        );
        if store.save(kept).await.is_ok() {
            manager.set_credential_store(store);
        }
    }
    manager
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_exactly_these_bugs() {
        let manual = include_str!("../../../../../docs/reference-client.md");
        let (_, section) = manual.split_once("## Switchable bugs").unwrap();
        let rows = section
            .lines()
            .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        assert_eq!(
            Vec::from_iter(rows),
            Vec::from_iter(BUGS.iter().map(|(name, _)| *name))
        );
    }
}
